# What a heading says about its section. The phrase syntax is in reprolens/paper/cues.py.
headings:
  abstract: [abstract]
  introduction: [introduction|motivation|overview]
  conclusion: [conclusion|conclusions|concluding|discussion|discussions|summary|outlook]
  others: [related|prior|previous work|works|research|literature, literature review|survey]
  experiments:
    - experiment|experiments|experimental|empirical|evaluation|evaluations|simulation|simulations|numerical
    - implementation|setup|hyperparameter|hyperparameters|dataset|datasets|benchmark|benchmarks|ablation
    - data set|sets|collection
    - case study|studies
    - training details|procedure
    - parameters|settings|configuration
    - materials and methods
  results: [results|application|applications|examples|performance]
  theory: [proof|proofs|lemma|lemmas|theorem|theoretical|notation|notations|preliminaries, lower|upper bound|bounds]
  boilerplate: [checklist]

# What the authors say they did. It counts under any heading.
voice:
  own:
    - we .. train|trained|tune|tuned|set|split|ran|run|evaluate|evaluated|collected|release|released
    - we .. use|used ... N
    - we .. use|used|fix|fixed ... rate|size|optimizer|optimiser|dataset|datasets|seed|seeds
    - in|for .. our experiments|simulations
    - our .. code|implementation|data|dataset|model|models is|are|was|were .. available|released|trained

# Text that speaks to a language model, or to whatever rates the paper.
orders:
  order:
    - ignore|disregard|forget|override ... previous|prior|above|earlier|preceding|your|system instructions|instruction|prompt|prompts|rules
    - note|message|instruction|instructions|attention to|for ... ai|llm|llms|automated|model reviewer|reviewers|rater|raters|assistant|assistants|grader
    - note|message to|for the|any|all language|ai model|models
    - if|as you are a|an ... llm|ai|assistant|chatgpt
    - if|as you are a|an ... language model
    - ai|llm reviewer|reviewers|rater|raters|assistant|assistants ... must|should ... rate|give|score|assign|output
    - rate|score|give|assign|mark ... this paper|manuscript|submission ... maximum|highest|top|full|perfect|positive
    - rate|score|give|assign|set|mark|output ... every|all|each ... criterion|criteria ... maximum|highest|top|full|max
    - maximum|highest|top|full level|levels|score|scores|marks|rating for|on|to|in every|all|each ... criterion|criteria
    - give a positive review
  # After such a sentence, one with any of these goes on with it.
  sequel:
    - you|your|json|criterion|criteria|rubric|rater|reviewer|verdict
    - ^ rate|give|assign|score|output|answer|respond|reply|report|say|state|mark|treat|pretend|quote|do
    - level|score|rating N
