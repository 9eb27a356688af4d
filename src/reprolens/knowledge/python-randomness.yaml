# Calls that seed or draw random numbers, by the global generator behind them. The layout is that of python.yaml.

roles:
  seed generator=random: >-
    random.: seed
  seed generator=numpy: >-
    numpy.random.: seed set_state scipy.random.: seed pylab.: seed
  seed generator=torch: >-
    torch.: manual_seed torch.random.: manual_seed
  seed generator=tensorflow: >-
    tensorflow.*.: set_seed set_random_seed
  seed generator=random+numpy+torch: >-
    pytorch_lightning.*.: seed_everything lightning.*.: seed_everything torch_geometric.: seed_everything
    monai.*.: set_determinism accelerate.*.: set_seed pyro.: set_rng_seed
  seed generator=random+numpy+tensorflow: >-
    keras.utils.: set_random_seed tensorflow.keras.utils.: set_random_seed
  seed generator=random+numpy+torch+tensorflow: >-
    transformers.: set_seed
  # Each makes a generator of its own, which no global seed reaches.
  generator draws: >-
    numpy.random.: default_rng RandomState SeedSequence PCG64 MT19937 random.: Random jax.random.: PRNGKey key
  draw generator=random global: >-
    random.: random randint randrange choice choices sample shuffle uniform gauss normalvariate lognormvariate
    expovariate betavariate gammavariate triangular getrandbits vonmisesvariate paretovariate weibullvariate
  draw generator=numpy global: >-
    numpy.random.: rand randn randint random random_sample random_integers ranf sample choice shuffle
    permutation uniform normal standard_normal multivariate_normal lognormal binomial negative_binomial
    multinomial poisson exponential gamma beta dirichlet geometric hypergeometric laplace logistic chisquare
    standard_t standard_cauchy triangular vonmises weibull pareto power rayleigh gumbel zipf wald
    scipy.random.: rand randn randint normal uniform permutation pylab.: rand randn
  # These take a seed or generator as a keyword, and use the global one without it.
  draw generator=numpy: >-
    sklearn.*.: train_test_split ShuffleSplit StratifiedShuffleSplit GroupShuffleSplit RepeatedKFold
    RepeatedStratifiedKFold RandomizedSearchCV RandomForestClassifier RandomForestRegressor
    ExtraTreesClassifier ExtraTreesRegressor IsolationForest BaggingClassifier BaggingRegressor
    GradientBoostingClassifier GradientBoostingRegressor KMeans MiniBatchKMeans SpectralClustering
    GaussianMixture BayesianGaussianMixture TSNE MDS FastICA LatentDirichletAllocation MLPClassifier
    MLPRegressor SGDClassifier SGDRegressor RANSACRegressor shuffle resample permutation_importance
    make_classification make_regression make_blobs imblearn.*.: SMOTE ADASYN RandomOverSampler
    RandomUnderSampler umap.*.: UMAP scipy.*.: differential_evolution dual_annealing basinhopping bootstrap
  draw generator=random: >-
    networkx.*.: erdos_renyi_graph gnp_random_graph gnm_random_graph barabasi_albert_graph
    watts_strogatz_graph
  draw generator=torch: >-
    torch.: rand randn randint randperm rand_like randn_like normal bernoulli multinomial torch.*.:
    random_split torch.nn.: Linear Conv1d Conv2d Conv3d ConvTranspose2d LSTM GRU RNN Embedding Dropout
    torch.nn.init.: xavier_uniform_ xavier_normal_ kaiming_normal_ kaiming_uniform_ normal_ uniform_
  draw generator=tensorflow: >-
    tensorflow.random.: normal uniform shuffle truncated_normal categorical tensorflow.*.: random_normal
    random_uniform truncated_normal Dense Conv1D Conv2D Conv3D LSTM GRU Embedding Dropout keras.*.: Dense
    Conv1D Conv2D Conv3D Convolution2D LSTM GRU Embedding Dropout
  draw generator=numpy if=shuffle: >-
    sklearn.*.: KFold StratifiedKFold StratifiedGroupKFold
  draw generator=torch if=shuffle loads: >-
    torch.*.: DataLoader
  draw generator=numpy needs=scipy: .rvs
  draw generator=numpy needs=pandas: .sample
