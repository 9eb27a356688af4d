# How papers say that code, data or weights can be had. The phrase syntax is in reprolens/paper/cues.py.
lists:
  code: >-
    code codes codebase sourcecode implementation implementations software scripts script toolbox toolkit
    package library repository repo notebooks notebook artifact artifacts artefact artefacts prototype
  tool: tool tools framework system program programs simulator benchmark
  data: data dataset datasets corpus corpora annotations traces recordings
  weights: checkpoint checkpoints weights models model
  share: release share publish provide distribute disclose opensource
  shared: >-
    released shared published provided distributed disclosed available accessible public opensourced
    sourced deposited archived hosted uploaded downloadable
  be: is are was were be been being
  use: >-
    use used using uses employ employed adopt adopted reuse reused ran run running adapt adapted modify
    modified extend extended follow followed following utilize utilized utilise utilised leverage leveraged
    apply applied compare compared rely relied
  # With one of these, a sentence may be about code with no word of `code`.
  source: source sourced opensource implemented
  # A sentence with no address, and no word of `share`, `shared` or this list, is not looked at.
  offer: >-
    open found downloaded accessed obtained request requested contact unavailable proprietary confidential
    withheld closed soon github gitlab zenodo releasing sharing included attached supplementary supplemental agreement
  # Words before "code" that name no tool.
  general: >-
    code source our all a an the this full complete open python matlab r julia c java pytorch tensorflow jax
    example demo sample training research analysis simulation experiment experimental related reproducible
  # Words of a byline that name no person.
  affiliation: >-
    university universite institute department research science sciences computer school college center centre
    laboratory engineering technology google facebook microsoft deepmind stanford berkeley learning machine
    statistics information national intelligence systems github

cues:
  # What the sentence is about.
  code:
    - $code
    - our|this ... $tool $be ... available|released|open
    - open source|sourced our|it
    - we .. release|released|opensource our|the ... $tool
    - we open source|sourced
    - the|full source $be|can
    - algorithm|algorithms|method|approach $be implemented
  data: [$data]
  weights:
    - checkpoint|checkpoints
    - trained|pretrained|tuned|finetuned|learned|learnt|final ... weights|models|model
    - model|network weights
    - our|the weights $be ... $shared
    - $code|$data and ... models|weights
    - models|weights and ... $code|$data
    - $code models|weights
    - we ... release our|all|the ... models|weights
    - our models $be ... available|released
  # A word of those lists in another sense.
  not_code:
    - pseudo|binary|sparse|hash|correcting|latent|malicious|zip|postal|byte|machine|qr|linear|java code|codes
    - implementation details|detail|issues|notes|considerations|choices|aspects
    - details of|on|about ... implementation
    - code coverage|length|word|words|book|of conduct|ethics
    - data|uci|learning|dataset repository
    - parallel|efficient|naive|practical|straightforward implementation $be
    - video|videos|results|description|evaluation|demonstration|analysis|overview of|on|for|from .. $code|$tool
    - video|videos|results|description|evaluation|demonstration|analysis|overview of|on|for|from .. $tool ... available
    - version|status|error|country codes|code
    - $data ... in|on|at a|the ... repository
  not_data:
    - description|descriptions|details|statistics|information|list|results|videos|overview of|on|about|for ... $data
    - $code ... preprocess|process|download|generate|load|create|preprocessing|downloading|generating ... $data
  not_weights:
    - description|descriptions|details|results of|on|about|for ... $weights

  # Whether it can be had.
  available:
    - $be .. available|released|downloadable|hosted|deposited|archived|opensourced
    - $be ... open source|sourced
    - publicly|freely|openly|publically available|accessible|released END|N|for|to|and|with|so|upon
    - our publicly|freely|openly available|released $code|$data
    - $code $be on|at github|gitlab|zenodo|bitbucket|cran|pypi
    - available|accessible|released at|on|online|from|here|in|via|under|through|as|URL
    - can|may be ... downloaded|accessed
    - can|may be ... found|obtained|retrieved at|on|online|here|URL
    - we .. release|released|opensource|opensourced
    - we ... open source|sourced our|the|it|all
    - we open source|sourced
    - we ... provide|publish|share|published|shared|provided ... $code
    - we provide|present|developed|develop ... open source
    - make|made|making ... available|public
    - make|made|making ... $code|$data ... available|public
    - our ... open source
    - $be public
    - $be made|now|also|all public
    - $code $be also provided
    - $be ... provided|included|given|found|attached|submitted in|as|with ... supplementary|supplemental|supplement|repository
    - $be ... provided|shared|published at|on|online|URL
  offered:  # enough where an address goes with it
    - $code|$data|$weights ... URL
    - for $code ... see|visit
    - URL for|with|contains|hosts|includes .. $code|$data
    - provided|provide|provides|found|see|published|shared|included|obtained|visit|resides|lives
  withheld:
    - not|never|cannot|nor .. $be .. $shared
    - $be not|never ... $shared|open
    - not publicly|freely|openly|currently available|accessible|released
    - not|cannot|t release|share|publish|distribute|disclose|opensource
    - not|cannot|t open source
    - not|cannot|t make ... available|public
    - we do|did|can not provide ... code
    - not|cannot publicly|currently|yet|openly $share
    - unable|not|cannot ... to $share|make|open
    - no ... $code|$data|$weights ... $shared
    - no plans|plan|intention to|of $share|releasing
    - neither ... nor ... $shared
    - prevent|prevents|prohibit|prohibits|preclude|precludes ... releasing|sharing|publishing|release
    - $be|remain|remains unavailable|proprietary|confidential|withheld
    - $be|remain|remains closed source
    - have|has not ... released|shared|published
    - isn|aren|won t ... $shared
  on_request:
    - on|upon|by|per .. request
    - available|obtained|requested from the ... corresponding|first author|authors
    - please|by ... contact|contacting|email|emailing ... author|authors
    - contact|email us
    - $be requested from
    - data use|sharing|access|transfer agreement
  promised:
    - will|shall ... $shared|$share|open
    - will ... make ... available|public
    - will ... make ... $code|$data
    - plan|intend|aim|hope|planning|going|expect|commit to ... $share|make|open|releasing
    - to be ... released|published|available
    - upon|after|on|following ... acceptance|publication
    - coming|available|released soon
    - camera ready
  promised_code:  # in a README
    - code|codes|codebase .. will be .. released|uploaded|available|published|added
    - code|codes|codebase .. coming soon
    - we will .. release|upload|publish .. code|codes
  partial:
    - part|parts|portion|portions|subset|some|sample of .. $code|$data
    - partial|partially|partly ... $code|$data|$shared
    - only ... inference|evaluation|demo $code

  # Whose it is.
  ours:
    - our|my ... code|codes|implementation|implementations
    - our .. $code|$tool|$data|$weights
    - we .. release|released|opensource|opensourced|publish|published|share
    - we ... provide|provided ... $code|$data|$weights
    - we ... make|made ... available|public
    - we ... make|made ... $code|$data
    - we ... open source|sourced our|the|it|all
    - we open source|sourced
    - we cannot|will|plan|intend ... $share|make|open
    - we do|did|can not $share
    - we $be unable|not
    - reproduce|reproducing|replicate|replicating|reproducibility|reproducible|recreate|replication
    - $code|$data|$weights ... this|our paper|work|study|article|manuscript|project
    - $code ... our|proposed ... method|methods|algorithm|algorithms|approach|model|models|experiments|results|framework
    - $code for|of all|the|these .. experiments|results|figures|simulations|analyses|analysis
    - our|project ... page|website|webpage|site|github|homepage
    - accompanying|accompanies|companion
    - in|as|with ... supplementary|supplemental|supplement
    - on|at|from the author|authors ... website|websites|webpage|webpages|homepage|page|pages
    - corresponding author
    - contact|contacting|email|emailing .. authors|author|us
    - we implemented our
    - our .. has|have been implemented
    - our .. $be implemented in
    - $data ... we collected|gathered|created|built|generated
    - $data generated|collected ... this|current|present study|work
  theirs:
    - their|his|her ... $code|$data|$weights|$tool|website|webpage
    - they ... $share|released|shared|published|provided|made
    - original|existing|standard|default|third|baseline .. $code
    - $use .. official|reference .. $code
    - authors|author s $code
    - authors $code
    - $code|$weights|$data .. provided|released|published|shared|written|developed|supplied|distributed|available by
    - $code|$weights ... of|from|by ... et al
    - $code|$weights of|from|by|in N
    - $code of|for .. baseline|baselines|competitors|competing|compared|other
    - $code ... from|by the ... authors of|N
    - $code taken|borrowed|adapted|obtained|downloaded from
    - $code is|are|was|were taken|borrowed|adapted|obtained|downloaded from
    - et al ... $share|released|provided|shared|published|provides|releases|made
    - thank|thanks|grateful
    - proposed .. in|by .. et al
  borrowed:  # theirs, unless the sentence goes on to offer the authors' own
    - $use ... $code|$weights|$tool|solver
    - we|by $use
    - we .. downloaded|obtained|took
    - based|built|build|builds|building|relies on|upon
    - on top of
    - implemented|written in|using|with ... $code
    - obtained|computed|produced|run|solved|trained with|using .. $code
    - $be ... used|taken|adapted|borrowed from|for|as|to
  own_offer:
    - and|^ $be ... available|released|open at|on|online|here|URL|source|sourced
    - and can be found|downloaded
    - $code|$data|$weights|$tool ... used|use ... $be ... available|released|provided
    - $code|$data|$weights used to|for|in
    - our .. $code which|that
    - ^ .. code|implementation based|built on ... $be available
    - our .. $be implemented in ... package|library|toolbox ... available
    - $code ... we used ... $be ... available|released|provided
    - we .. release|released|opensource|publish|share
    - we ... make|made ... available|public

  # With no address and no "our", only these count.
  plain_code:
    - ^ ... code|codes|codebase|scripts
    - source code|codes ... $be ... $shared|open
    - code|codes ... $be ... publicly|freely|online
    - $code ... ... has|have been .. released|available|sourced
    - ^ .. open source $code
    - implementation|implementations|software ... $be ... available|released online|at|on|upon|from|as
  plain_weights:
    - ^ checkpoints|weights
    - ^ the|all|model checkpoints
    - ^ ... trained model|models|weights $be|will|cannot
  plain_data:
    - ^ ... $data ... $be ... deposited|archived
    - $data cannot be
    - $data will be
    - $data $be proprietary|confidential
    - $data $be not publicly
  own_data:
    - our $data $be|can|will|cannot|at|URL
    - our .. $data $be ... available|released|shared|public|hosted|deposited
    - our .. $data can|will|cannot be
    - we .. release|released|opensource|publish|share ... $data
    - we ... to release|share|publish ... $data
    - we ... make|made ... $data ... available|public
    - we ... provide ... $data ... at|URL
    - $data ... we collected|gathered|created|built|generated
    - $data generated|collected|produced ... this|current|present study|work|paper
    - $data ... supporting|support|supports|underlying ... findings|results
    - $data ... this paper|study|article
    - $data ... project page|website|webpage
    - collected|created|generated|annotated|new $data $be ... available|released
  own_weights:
    - our .. $weights
    - we .. release|released|opensource|publish|share|provide|make|made
  refers_back: [it|them|they|these|both, ^ is|are|will|can|cannot, ^ available]
  conditional: [if|when|whenever|whether|unless|where|often|usually|rarely|typically|many|most|few]
