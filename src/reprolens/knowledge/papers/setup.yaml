# Hyperparameters and the steps of training. The phrase syntax is in reprolens/paper/cues.py.
lists:
  set: set sets fix fixed use used using choose chose chosen select selected take took pick picked vary varied
  parameter: parameter parameters hyperparameter hyperparameters hyperparams
  spelled: two three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty hundred
  # Words that may stand between a name and its value.
  joining: >-
    = ∈ of is are was were to set at as be being fixed equal equals a an the with in from initial initially
    starting starts value values parameter coefficient factor rate chosen selected kept constant we use used
    only about up size k n m t d b c l h p r lr α β γ δ ε η λ μ ρ σ τ

# The value follows the name: "a learning rate of 0.1".
named:
  learning rate: [learning rate|rates, step size|sizes|length, stepsize|stepsizes|lr]
  batch size: [batch|minibatch size|sizes, batchsize, batches|minibatches of]
  training length: [number of ... epochs|iterations|steps|rounds|episodes|passes, max|maximum epochs|iterations]
  momentum: [momentum]
  regularisation:
    - weight decay
    - dropout
    - regularization|regularisation|regularizer|penalty parameter|strength|coefficient|weight|constant|of
    - label smoothing
  architecture:
    - max|maximum|tree depth
    - hidden|embedding|latent|filter|kernel|window|layer|vocabulary|patch size|sizes|dimension|dimensions|dimensionality
    - number of ... layers|units|neurons|heads|filters|trees|estimators|clusters|components|topics|neighbors|neighbours|particles|factors
  ensemble size: [n estimators]
  discount factor: [discount]
  temperature: [temperature]
  sampling: [top p, beam size|width]
  sequence length: [context|sequence length]
  rank: [lora ... rank]
  kernel width: [bandwidth parameter, kernel width|bandwidth, lengthscale, length scale]
  threshold: [threshold, cutoff]
  tolerance: [tolerance|tolerances|rtol|atol|reltol|abstol]
  time step: [time|integration step|steps, timestep|dt]
  resolution: [grid|mesh|lattice size|spacing|resolution, number of .. cells|elements|nodes|points]
  time limit: [timeout, time limit|budget|out]
  population: [population size, number of .. agents|walkers|generations]
  sample size: [number of .. samples|draws|chains|replicates|simulations|runs|trials, thinning]
  significance level: [significance level]
  gradient clipping: [gradient|gradients clipping|clipped, clip|clipping norm]
  warm-up: [warmup, warm up, burn in]
# The value comes first: "100 epochs".
counted:
  training length:
    - N|$spelled epochs|epoch
    - N training|gradient|update|mcmc|gibbs epochs|steps|iterations|updates
    - for|after|of|with|run|ran|to N iterations|episodes|passes|sweeps
    - N k|m|million iterations|steps|updates
  architecture:
    - N hidden|convolutional|lstm|transformer|attention|relu layers|layer|units|neurons|nodes|heads|cells
    - N layers|units|neurons|filters|trees|estimators|particles
    - $spelled hidden|convolutional|lstm layers
    - use|used a N|$spelled layer
  not_architecture: [layers of encryption|defense|defence|protection|abstraction|cells]
  regularisation: [N % dropout, N dropout]
  sample size: [N|$spelled chains|walkers, N posterior|mcmc|bootstrap|warmup samples|draws|replicates|iterations, N monte carlo]
  time step: [N .. time step]
  momentum: [N momentum]
  learning rate: [N learning rate]
# More names, as they head a table's row or column.
labels:
  training length: [epochs, ^ iterations|steps END, training|max steps|iterations]
  batch size: [^ batch END]
  architecture: [^ .. layers|heads|units END]
tables:
  settings: [$parameter, setting|settings|configuration|constants]
  results: [accuracy|results|performance|estimates|estimated|error|comparison, number of parameters]

cues:
  assigned:  # a symbol given a value
    - we ... $set ... = N
    - we ... set|fix|fixed ... to|at|as N
    - we set the number|size|length of ... ... to N
    - is|are|was|were ... set|fixed|chosen|initialized|initialised to|at|as N
    - is|are|was|were ... set|fixed|chosen to|at|as ... = N
    - set|fixed|chosen to be N
    - $parameter ... = N
    - validation ... ... = N
    - experiments|experiment|simulations ... = N
    - with|using|setting|for|where|and|when ... = N
    - we ... $set ... ∈ N
    - we .. let|use|used|set ... of|to|= N
    - we .. use|used ... with ... of N
  not_assigned:  # statistics
    - significant|significantly|significance|participants|patients|age|sd|ci|anova ... ... = N
  chosen:  # a setting wherever it stands
    - $parameter ... ... set|fixed to|at N
    - in practice ... we .. $set
    - we .. $set ... ... in|throughout practice|experiments|simulations
    - by default ... $set
    - as .. default value|setting
    - we set the number|size|length|threshold|limit|timeout
  deliberate: [we .. $set, is|are|was|were .. set|fixed|chosen, $parameter]
  tuned:
    - grid|random|hyperparameter|parameter search|searches|sweep|sweeps|tuning
    - $parameter ... tuned|cross|searched
    - $parameter ... selected|chosen|optimized|optimised|determined|set ... validation|validated|grid|search
    - tune|tuned|tuning ... $parameter|validation|grid
    - tune|tuned ... learning|step|stepsize|regularization|regularisation
    - learning|step|stepsize|regularization|regularisation ... tuned
    - selected|chosen|choose|chose|select|determined|picked|set ... by|via|using|through|with|on ... validation
    - selected|chosen|searched|select|choose ... from|over|among|in N N
    - validation to select|choose|tune|determine|set|pick
    - best ... $parameter|stepsize
    - determine|choose|find|select .. good|best|optimal value|values|setting
    - best ... learning|step rate|size
    - $parameter ... optuna|hyperopt|spearmint
    - $parameter ... bayesian optimization|optimisation
  defaults:
    - default $parameter|settings|setting|values|configuration|options
    - same|recommended|suggested ... $parameter ... as|in|by
  listed:
    - $parameter ... listed|given|shown|summarized|summarised|reported|provided|detailed|found in table|appendix
    - table N ... hyperparameters|hyperparameter
  experiment:
    - we ... ran|run|evaluate|evaluated|trained|train|tested|test|simulate|simulated|measured|benchmark
    - our|the|these|all|numerical experiments|experiment|simulations
    - was|were trained|run|evaluated
  caption: [^ figure|fig|table N]
  denied: [not|no|without|never .. tune|tuned|tuning|search|reported]
  all: [all .. $parameter]
  others:  # not about this work's experiments
    - ^ they
    - ^ however|also|then|thus|moreover they
    - ^ .. et al .. show|showed|propose|proposed|introduce|introduced|prove|proved
    - thank|funded|acknowledge
    - supported .. by
    - grant|grants no|N
  formal: [theorem|lemma|proof|corollary|proposition|suppose|assume|let|definition|inequality]
  neural: [neural|cnn|cnns|lstm|transformer|resnet|rnn|mlp|epochs|backpropagation|bert]

training:
  data splits:
    - N % ... training|train|testing|test|validation
    - training|train|test|testing|validation ... N %
    - N fold cross|cv|validation|stratified
    - N folds
    - two|three|four|five|ten fold cross|cv|validation
    - leave one out
    - split|divide|divided|partition|partitioned|splitting|splits ... into|in ... training|train
    - training|train ... test|testing|validation split|splits
    - N ... for training
    - N training ... N ... test|testing|validation
    - standard|official|predefined|same|original ... split|splits
    - training|test|testing|validation set|data|dataset of|with|contains|has|consists|includes ... N
    - remaining|rest ... for|as testing|test|validation|training
    - hold|held out ... N
    - N ... held out
    - N N N split|splits
    - randomly split N N
    - nested|stratified|repeated cross validation
    - we train|trained on ... test|tested on
    - hold|held out ... ... for|as validation|testing
  preprocessing:
    - preprocess|preprocessed|preprocessing
    - pre process|processed|processing
    - we ... normalize|normalise|normalized|normalised|standardize|standardise|standardized|standardised|rescale|rescaled|resize|resized|tokenize|tokenized|crop|cropped
    - is|are|was|were ... normalized|normalised|standardized|standardised|rescaled|resized|tokenized|tokenised|cropped|whitened|lowercased|imputed|augmented|downsampled
    - data augmentation
    - random crop|crops|cropping|flips|flipping
    - zero mean ... unit variance
    - we ... remove|removed|discard|discarded|filter|filtered|exclude|excluded ... stop|duplicates|duplicate|outliers|missing|samples|words|records
    - we ... extract|extracted ... features
    - one hot
    - lower cased
    - log transformed
  not_preprocessing:
    - call|called|term|termed|the|a normalized|normalised|standardized
  optimiser:
    - adam optimizer|optimiser|algorithm|kingma|with|N
    - with|using|use|used|by|via .. adam
    - adamw|rmsprop|adagrad|adadelta|adafactor|nadam|lbfgs
    - use|used|using|with|by|via ... sgd|bfgs|optimizer|optimiser
    - use|used|using|with|by|via ... stochastic gradient descent
    - trained|train|fit|fitted|optimized ... using|with|by|via ... descent|backpropagation|likelihood|squares
  loss:
    - cross entropy
    - use|used|using|with|minimize|minimise|minimizing|minimising ... loss
  not_loss: [packet|packets .. loss]
  training procedure:
    - we ... train|trained|retrain|retrained|finetune|finetuned|pretrain|pretrained
    - we ... fine tune|tuned
    - is|are|was|were ... trained|finetuned|fitted on|for|with|using|by|from|until
    - is|are|was|were .. fine tuned
    - model|models|forest|classifier|regression was|were fit|fitted
  not_training procedure: [trained .. annotators|participants|coders|raters]
  stopping rule:
    - early stopping
    - N epochs
    - until convergence
    - train|trained|training|run|ran ... N ... iterations|steps|updates
    - stop|stopped|terminate|terminated ... when|after|once
  initialisation:
    - weights|parameters ... initialized|initialised
    - xavier|glorot|kaiming|he|random|orthogonal initialization|initialisation
  hardware:
    - nvidia|geforce|xeon|ghz|tesla|rtx|gtx|tpu|tpus
    - N ... gpu|gpus|cores
    - single|one ... gpu
  seeds or repeats:
    - random|different seed|seeds
    - N seeds
    - seed|seeds N
    - over|across|of|for ... N ... runs|trials|repetitions|splits
    - over|across three|five|ten ... runs|trials|seeds
    - repeat|repeated ... N times

# Whether a model is trained.
learning:
  trains:
    - we ... train|trained|retrain|retrained|finetune|finetuned|pretrain|pretrained
    - we ... fine|pre tune|tuned|train|trained
    - we .. fit|fitted ... model|models|forest|classifier|regression|network
    - our ... is|are|was|were .. trained|finetuned|fitted
    - was|were .. trained|finetuned|fitted
    - is|are .. trained for|with|using|until
    - was|were .. fine tuned
    - model|models|forest|classifier|regression was|were fit
    - learning rate|rates ... N
    - N learning rate
    - for N|$spelled epochs
    - adam optimizer|optimiser
    - N|five|ten fold cross
    - N % ... training
    - training ... N %
  not_trains:
    - trained .. annotators|participants|coders|raters|interviewers
    - annotators|participants|coders|raters|interviewers were .. trained
    - use|used|utilize|utilized|evaluate|evaluated|query|employ|employed|adopt ... ... trained|pretrained
    - most|many|they|which|that|llms ... ... was|were .. trained
  learning:
    - train|trains|trained|training|finetuning|finetuned|classifier|classifiers|backpropagation|learned|learnt
    - neural network|networks
    - cross validation
    - regression|embedding|embeddings|autoencoder|epochs
  not_learning: [pre trained|training, spike train|trains]
  denied:
    - no .. model|models|network is|was|are|were trained|fitted|learned
    - we .. not .. train|finetune ... model|models|network|anything
    - we train|trained|fit no
    - requires|require|involves|needs no .. training
    - training free
  other_work:  # work of a kind that needs no training
    - solver|solvers|integrator|simulation|simulations|simulate|simulated|simulator|sampler|mcmc
    - we prove|proved|interviewed|surveyed|fuzz|fuzzed|measured|integrate|integrated|solve|solved
    - theorem|questionnaire|interviews|fuzzer|fuzzing
    - static|dynamic analysis
    - differential equation|equations
    - monte carlo

usual:
  neural: [learning rate, batch size, training length, architecture, regularisation]
  training: [data splits, preprocessing, optimiser, stopping rule, hardware, seeds or repeats]
