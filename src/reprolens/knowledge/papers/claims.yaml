# How papers say that code, data or weights can be had. The phrase syntax is in reprolens/paper/cues.py.
lists:
  code: >-
    code codes codebase sourcecode implementation implementations software scripts script toolbox toolkit
    package library repository repo notebooks notebook artifact artifacts artefact artefacts prototype
  tool: crawler tool tools framework system program programs simulator benchmark pipeline workflow solver fuzzer
  data: data dataset datasets corpus corpora annotations traces recordings measurements reads sequences
  weights: checkpoint checkpoints weights models model adapters network networks
  share: release share publish provide distribute disclose opensource
  shared: >-
    released shared published provided distributed disclosed available accessible public opensourced
    sourced deposited archived hosted uploaded downloadable posted avaliable availble
  sharing: releasing sharing publishing sourcing opensourcing distributing
  language: matlab python r julia c java scala torch pytorch tensorflow jax theano cuda
  archive: >-
    github gitlab bitbucket zenodo figshare dryad osf dataverse cran pypi bioconductor geo omnibus sra ena
    arrayexpress genbank bioproject proteomexchange
  be: is are was were be been being
  display: >-
    video videos results description evaluation demonstration analysis overview demo samples proofs appendix
  use: >-
    use used using uses employ employed adopt adopted reuse reused ran run running adapt adapted modify
    modified extend extended follow followed following utilize utilized utilise utilised leverage leveraged
    apply applied compare compared rely relied relies follows call calls invoke invokes employs wraps
  # With one of these, a sentence may be about code with no word of `code`.
  source: source sourced opensource implemented
  # A sentence with no address, and no word of `share`, `shared` or this list, is not looked at.
  offer: >-
    open found downloaded accessed obtained request requested contact unavailable proprietary confidential
    withheld closed soon github gitlab zenodo releasing sharing included attached supplementary supplemental agreement
    sourcing release requests online post upload put link accompanies accession pypi cran supporting restrictions supplement visit
  # In a clause with one of these, the offer may come before what is offered.
  leading: we contact see contains includes requests restrictions link accession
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
    - our .. $tool and ... $be ... available|released|open
    - analysis|analyses|snakemake|nextflow|processing pipeline|workflow
    - replication|reproduction|reproducibility material|materials|files|kit
    - ^ source available|at|URL
    - ^ the tool $be ... available
    - source of|for our|this
    - releasing|make|made our .. $tool
    - $language source $be|available
    - our ... ... $be released as open source
    - open source|sourced our|it
    - we .. release|released|opensource our|the ... $tool
    - we open source|sourced END|URL|at|on
    - the|full source $be|can
    - algorithm|algorithms|method|approach $be implemented
  data:
    - $data
    - our benchmark|benchmarks
  work:  # with an address on a code host
    - our .. $be|can ... available|released|open|found|hosted|downloaded|accessed
    - our ... ... $be|can .. available|released|open|found|hosted|downloaded|accessed
    - we open source|sourced
    - we .. release|released|opensource
    - we ... implemented ... ... make|made it|them .. available|public
    - our experiments|results .. reproducible
    - everything|all ... to reproduce|replicate
    - ^ all|the .. experiments|materials|resources|simulations|analyses .. $be|can .. available|found
    - ^ the|this project|work|study $be .. available|hosted|open
    - experiments|results|figures .. be reproduced|replicated
    - ^ availability|github|gitlab URL
  weights:
    - checkpoint|checkpoints
    - trained|pretrained|tuned|finetuned|learned|learnt|final ... weights|models|model|adapters
    - trained|pretrained network|networks
    - weights of our
    - we open source|sourced our|the|all ... ... models|weights
    - model|network weights
    - our|the weights $be ... $shared
    - $code|$data and ... models|weights
    - models|weights and ... $code|$data
    - $code models|weights
    - $code|$data model and $code|$data
    - we ... release our|all|the ... models|weights
    - our models $be ... available|released
  # Those words in another sense.
  not_code:
    - pseudo|binary|sparse|hash|correcting|latent|malicious|zip|postal|byte|machine|qr|linear|java code|codes
    - implementation details|detail|issues|notes|considerations|choices|aspects
    - details of|on|about ... implementation
    - code coverage|length|word|words|book
    - code of conduct|ethics
    - code snippet|snippets|fragment|fragments|listing|excerpt|block|blocks|segment|segments
    - code review|reviews|generation|completion|smell|smells|clone|clones|injection|execution|reuse|similarity
    - code search|translation|summarization|summarisation|embeddings|comments
    - software engineering|security|developers|development|vulnerabilities|testing|bugs|supply|defined
    - vulnerable|pseudo|exploit|assembly|decompiled|obfuscated code
    - library of
    - all software|tools used
    - package repository
    - definition|definitions ... ... ... repository
    - implementation|implementations in section
    - data|uci|learning|dataset repository
    - parallel|efficient|naive|practical|straightforward implementation $be
    - $display of|on|for|from .. $code|$tool
    - $display of|on|for|from .. $tool ... available
    - $tool $be available to|for any|all|every|the|users
    - evaluation|scoring script $be
    - version|status|error|country|icd|loinc|cpt|snomed|billing|diagnosis|diagnostic|procedure|genetic codes|code
    - icd N .. codes|code
    - $data ... in|on|at a|the ... repository
  not_work:
    - $display of|on|for|from our ... ... available|released|open|found|hosted|downloaded|accessed
    - our $display|paper|video|website|page|baseline|baselines|supplementary|supplement ... ... available|found|hosted|downloaded|accessed
  not_data:
    - description|descriptions|details|statistics|information|list|results|videos|overview of|on|about|for ... $data
    - $code ... preprocess|process|download|generate|load|create|preprocessing|downloading|generating ... $data
  not_weights:
    - description|descriptions|details|results of|on|about|for ... $weights

  # Whether it can be had.
  available:
    - $be .. available|avaliable|availble|released|downloadable|hosted|deposited|archived|opensourced
    - $be ... open source|sourced
    - publicly|freely|openly|publically available|accessible|released END|N|for|to|and|with|so|upon
    - our publicly|freely|openly available|released $code|$data
    - $code $be on|at $archive
    - installed|installable from|via|with $archive|pip|conda
    - available|accessible|released at|on|online|from|here|in|via|under|through|as|URL
    - can|may be ... downloaded|accessed
    - can|may be ... found|obtained|retrieved at|on|online|here|URL
    - obtained|retrieved from ... ... website|websites|webpage|homepage|page
    - we .. release|released|opensource|opensourced
    - we ... open source|sourced our|the|it|all
    - we open source|sourced
    - we ... publish|share|published|shared ... $code
    - we ... provide|provided ... code|codes|scripts|package|toolbox|toolkit|library|software|notebooks|artifact
    - we ... provide|provided ... $language|reference implementation|implementations
    - we .. uploaded|posted|deposited|put ... $code|$data|$weights on|to|at|in $archive|URL
    - we are .. releasing
    - we .. include|attach|submit ... $code|$data ... supplementary|supplemental|supplement
    - $code ... accompanies this
    - and release it|them
    - see .. supplementary|supplemental|supplement ... for .. code
    - supplementary|supplemental|supplement .. contains|includes ... code|scripts
    - $be .. within|included|provided in|with|the|this .. paper|article|manuscript
    - accession number|numbers|code|codes
    - under accession
    - we provide|present|developed|develop|contribute|introduce ... open source
    - make|made|making ... available|public
    - make|made|making ... $code|$data ... available|public
    - make|made|making ... $code|$data ... ... publicly|freely|openly available
    - our ... open source
    - $be public
    - $be made|now|also|all public
    - $code $be also provided
    - ^ code $be provided
    - see|visit our ... for .. code
    - $be ... provided|included|given|found|attached|submitted in|as|with ... supplementary|supplemental|supplement|repository
    - $be ... provided|shared|published|posted|uploaded at|on|online|URL
  direct:
    - $be .. $shared|open|found|downloaded|obtained
    - $code $be at|on|in|here URL
    - see|visit|find|refer
  not_available:
    - widely|readily|commercially available at|on|online|from|in|END
    - $be widely|readily|commercially available
    - that|which $be available to the
    - consists|consist|composed|corpus|dataset of open source
  offered:  # enough where an address goes with it
    - $code|$data|$weights ... URL
    - $be at URL
    - for $code ... see|visit
    - URL for|with|contains|hosts|includes .. $code|$data
    - provided|provide|provides|found|see|published|shared|included|obtained|visit|resides|lives
    - ^ availability|github|gitlab URL
    - be reproduced|replicated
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
    - refrain|refrained|against from|$sharing ... $code|$data|$weights
  not_withheld:
    - not only ... ... $shared|open
  on_request:
    - on|upon|by|per .. request
    - available|obtained|requested from the ... corresponding|first author|authors
    - available|obtained from the author|authors END
    - requests for ... $code|$data
    - $be requested by|via|through
    - $share|$shared ... to|with interested|verified|vetted|qualified|approved|authorized|authorised researchers|parties
    - controlled|restricted|managed access
    - access committee
    - restrictions apply
    - please|by ... contact|contacting|email|emailing ... author|authors
    - contact|email us
    - $be requested from
    - data use|sharing|access|transfer agreement
  not_on_request:
    - from the ... author|authors .. website|websites|webpage|homepage|page|pages
  promised:
    - will|shall ... $shared|$share|opensource|upload|post
    - will|shall ... open source
    - will be releasing
    - would be ... available|released|shared
    - will .. put ... online|$archive
    - link ... will be
    - process|working|committed of|on|to .. $sharing
    - prepared|preparing ... for .. release
    - will ... make ... available|public
    - will ... make ... $code|$data
    - plan|intend|aim|hope|planning|going|expect|commit to ... $share|make|open|releasing
    - to be ... released|published|available
    - upon|after|on|following ... acceptance|publication
    - coming|available|released soon
    - camera ready
  not_promised:
    - will .. provide ... implementation
  promised_code:  # in a README
    - code|codes|codebase .. will be .. released|uploaded|available|published|added
    - code|codes|codebase .. coming soon
    - we will .. release|upload|publish .. code|codes
  partial:
    - part|parts|portion|portions|subset|some|sample of .. $code|$data
    - partial|partially|partly ... $code|$data|$shared
    - only ... inference|evaluation|demo $code
  not_partial:
    - $be|as part of .. $code

  # Whose it is.
  ours:
    - our|my ... code|codes|implementation|implementations
    - our .. $code|$tool|$data|$weights
    - we .. release|released|releasing|opensource|opensourced|publish|published|share
    - we ... ... $sharing
    - we contribute
    - we .. have implemented the|this .. as
    - all|custom original|custom code
    - we ... provide|provided ... $code|$data|$weights
    - we ... make|made ... available|public
    - we ... make|made ... $code|$data
    - we ... open source|sourced our|the|it|all
    - we open source|sourced
    - we cannot|will|plan|intend ... $share|make|open
    - we are going|planning to
    - we do|did|can not $share
    - we $be unable|not
    - reproduce|reproducing|replicate|replicating|reproducibility|reproducible|recreate|replication
    - $code|$data|$weights ... this|our paper|work|study|article|manuscript|project
    - $code ... our|proposed ... method|methods|algorithm|algorithms|approach|model|models|experiments|results|framework
    - $code for|of all|the|these .. experiments|results|figures|simulations|analyses|analysis
    - our|project ... page|website|webpage|site|github|homepage
    - accompanying|accompanies|companion
    - in|as|with ... supplementary|supplemental|supplement
    - on|at|from the .. author|authors ... website|websites|webpage|webpages|homepage|page|pages
    - corresponding author
    - contact|contacting|email|emailing .. authors|author|us
    - we implemented our
    - our .. has|have been implemented
    - our|proposed .. $be implemented in
    - $data ... we collected|gathered|created|built|generated
    - $data generated|collected ... this|current|present study|work
  implemented_it: [we .. implemented the|this .. algorithm|algorithms|method|approach|model|tool|system]
  theirs:
    - $code of|for|in these|those|such|each|most|all .. projects|apps|applications|programs|tools|libraries|contracts
    - their|his|her ... $code|$data|$weights|$tool|website|webpage
    - they ... $share|released|shared|published|provided|made
    - original|existing|standard|default|third|baseline .. $code
    - $use .. official|reference .. $code
    - authors|author s $code
    - authors $code
    - $code|$weights|$data .. provided|released|published|shared|written|developed|supplied|distributed|available by
    - $code|$weights ... of|from|by ... et al
    - $code|$weights of|from|by|in N
    - $code of|for .. baseline|baselines|competitors|competing|compared|other|original
    - ^ for .. baseline|baselines|competitors|competing|compared|other
    - respective|original authors
    - $weights was|were downloaded|obtained|taken from
    - $code ... from|by the ... authors of|N
    - $code taken|borrowed|adapted|obtained|downloaded from
    - $code is|are|was|were taken|borrowed|adapted|obtained|downloaded from
    - et al ... $share|released|provided|shared|published|provides|releases|made
    - thank|thanks|grateful
    - proposed .. in|by .. et al
  not_theirs:
    - all|any|report original code
  borrowed:  # theirs, unless the sentence goes on to offer the authors' own
    - $use ... $code|$weights|$tool|solver
    - we|by $use
    - this paper|study|work uses|used
    - we .. downloaded|obtained|took
    - based|built|build|builds|building|relies on|upon
    - on top of
    - $code $be .. in|using|with $language URL
    - implemented|written in|using|with ... $code
    - obtained|computed|produced|run|solved|trained|extracted|performed|done|called with|using|by ... $code
    - make|makes|made use of
    - $be ... used|taken|adapted|borrowed from|for|as|to
  not_borrowed:
    - follow up ... $code
    - follow up
    - parameters|settings|data|seeds .. we used
  placed:  # with these, an address that no rule claims is not the authors' code
    - $display .. $be .. available|found|provided|hosted
    - $display of|from|for our
    - $be|$code ... from URL
    - has|have released
    - default|public $code
    - default in
    - $be .. computed|obtained|extracted|solved with|by|using
    - baseline|baselines
  own_offer:
    - and|^ $be ... available|released|open at|on|online|here|URL|source|sourced
    - and can be found|downloaded
    - $code|$data|$weights|$tool ... used|use ... $be ... available|released|provided
    - $code|$data|$weights used to|for|in
    - our .. $code which|that|available
    - $code of our .. available
    - ^ code|codes ... built|based ... ... $be available
    - ^ .. code|implementation based|built on ... $be available
    - our|proposed .. $be implemented in ... package|library|toolbox ... available
    - $code ... we used ... $be ... available|released|provided
    - we .. release|released|opensource|publish|share
    - we open source|sourced
    - and .. release it|them
    - our .. $be part of
    - we .. make|made the|our|all .. $code ... ... available
    - we ... make|made ... available|public

  # With no address and no "our", only these count.
  plain_code:
    - supplementary|supplemental|supplement ... ... code
    - ^ ... code|codes|codebase|scripts
    - source code|codes ... $be ... $shared|open
    - code|codes ... $be ... publicly|freely|online
    - $code ... ... has|have been .. released|available|sourced
    - ^ .. open source $code
    - code|codes has|have been made
    - ^ the software will
    - algorithm|algorithms|method $be implemented ... ... freely|publicly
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
    - we .. releasing|uploaded|deposited ... $data
    - we ... make|made our benchmark
    - ^ source data
    - ^ raw|processed|sequencing|all .. $data ... ... ... accession|$archive
    - all .. data ... ... $be within|included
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
  not_own_data:
    - no .. $data ... this paper|study|article
  own_weights:
    - our .. $weights
    - we .. release|released|opensource|publish|share|provide|make|made
  availability:  # in a heading
    - $code|$data|materials availability
    - availability of
    - ^ software and data END
  elliptic:  # under such a heading, these leave the subject to it
    - ^ available|see|URL|all|everything|it|they|both|these|upon|on|not|please|materials|deposited|provided
    - ^ can|will|is|are
    - request|accession|supplementary|supplement
  refers_back: [it|them|they|these|both, ^ is|are|will|can|cannot, ^ available]
  # The paper's subject, such as a threat model, and not its own release.
  scenario:
    - attacker|attackers|adversary|adversaries|malware|victim|clients|receiver
    - assume|assumes|assuming|suppose
    - require|requires|requiring|need|needs .. source|code
    - ^ the extension|app|application|firmware|kernel|browser|contract code
    - not applicable
    - we .. study|investigate|examine|analyse|analyze|measure how|why
    - methods|baselines|algorithms|papers for|whose .. code
    - whose .. code
    - $code ... in figure|fig|listing|algorithm N
    - ^ in figure|fig|listing|algorithm N
  conditional: [if|when|whenever|whether|unless|where|often|usually|rarely|typically|many|most|few]
