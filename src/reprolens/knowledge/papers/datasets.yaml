# Public data sets and the archives that hold them, as papers spell them. Digits are left out: CIFAR is CIFAR-10.
# A name counts only where the paper writes it with a capital.
known: >-
  MNIST, EMNIST, KMNIST, FashionMNIST, FMNIST, notMNIST, CIFAR, SVHN, ImageNet, ILSVRC, TinyImageNet, miniImageNet,
  STL, Caltech, MSCOCO, COCO, PASCAL, VOC, Cityscapes, KITTI, nuScenes, Waymo Open, ADE, CelebA, FFHQ, LSUN, LFW,
  Labeled Faces in the Wild, CUB, Omniglot, USPS, NORB, COIL, Olivetti, Yale B, Extended Yale, YaleB, CMU PIE, ORL,
  Toronto Face, ShapeNet, ModelNet, ScanNet, UCF, HMDB, Something Something, ActivityNet, Visual Genome, VQA, CLEVR,
  Flickr, NUS WIDE, MirFlickr, LabelMe, Open Images, OpenImages, LAION, Conceptual Captions, Oxford Flowers,
  Stanford Cars, Stanford Dogs, DomainNet, Office Home, PACS, GTSRB, VGGFace, PubFig, YouTube Faces, BSDS, BSD,
  Berkeley Segmentation, Middlebury, NYU Depth, NYUv, DIV, MPII, Mocap, MSRC, Weizmann, dSprites, EuroSAT, UTKFace,
  MegaFace, CASIA, Frey, Penn Treebank, Penn Tree Bank, Treebank, PTB, WikiText, enwik, Billion Word, BookCorpus,
  Common Crawl, OpenWebText, The Pile, GLUE, SuperGLUE, SQuAD, SNLI, MNLI, MultiNLI, SST, Sentiment Treebank, MRPC,
  CoNLL, OntoNotes, WMT, IWSLT, Europarl, IMDB, Yelp, AG News, AGNews, DBpedia, Newsgroups, Newsgroup, Reuters, RCV,
  TREC, MS MARCO, Natural Questions, TriviaQA, HotpotQA, bAbI, MMLU, GSM, HumanEval, MBPP, HellaSwag, WinoGrande,
  TruthfulQA, BIG bench, XSum, DailyMail, Daily Mail, Gigaword, SemEval, WordNet, Freebase, FB, YAGO, NELL, Wikidata,
  Enron, NYTimes, WebKB, Universal Dependencies, Amazon Reviews, LibriSpeech, TIMIT, Switchboard, WSJ, VoxCeleb,
  Common Voice, AudioSet, LJSpeech, VCTK, AISHELL, CHiME, Speech Commands, Million Song, GTZAN, JSB Chorales,
  MovieLens, Netflix, Jester, Criteo, Avazu, Epinions, Last fm, LastFM, Gowalla, LETOR, MSLR, Webscope, Cora,
  Citeseer, OGB, Open Graph Benchmark, DBLP, MUTAG, ZINC, QM, MoleculeNet, ChEMBL, PubChem, BlogCatalog,
  LiveJournal, Orkut, UCI, UCR, LIBSVM, OpenML, Kaggle, PhysioNet, Mulan, Delve, StatLib, PrefLib, Covertype, Covtype,
  ijcnn, Gisette, Madelon, Arcene, Isolet, Pendigits, Spambase, Abalone, Pima, Boston Housing, California Housing,
  Wine Quality, SARCOS, HIGGS, SUSY, KDD Cup, KDDCup, NSL KDD, COMPAS, German Credit, Adult Income, Mediamill, Bibtex,
  EUR Lex, Eurlex, MIMIC, eICU, CheXpert, ChestX, ADNI, TCGA, UK Biobank, GTEx, Gene Expression Omnibus,
  Protein Data Bank, UniProt, Human Connectome Project, BraTS, ISIC, NHANES, ERA, CMIP, MODIS, Landsat, SDSS,
  Sloan Digital Sky Survey, Galaxy Zoo, Arcade Learning Environment, Atari, OpenAI Gym, DeepMind Control Suite,
  Drebin, EMBER, AndroZoo, CICIDS, UNSW, LANL, LAVA, DARPA TC, Defects, CodeSearchNet, SWE bench,
  Sparse Matrix Collection, SuiteSparse, SATLIB, TSPLIB, MIPLIB, QAPLIB, XRMB, DIMACS, Netlib, ICEWS, GDELT, Yandex, Foursquare, USHCN, Digg, CiteULike, Flixster, Douban,
  Book Crossing, EachMovie, MSWeb, Kosarak, Tiny Images, TDT, OHSUMED, Brown Corpus, 
  MuseData, Piano midi, MLComp, StatLog, Multi PIE, FERET, AwA, Animals with Attributes,
  Moving MNIST, YFCC, MSR VTT, LVIS, CamVid, Sintel, ImageCLEF, LSHTC, WikiLSHTC, Corel,
  ETTh, METR LA, PEMS, Procgen, Meta World, MT Bench, AlpacaEval, ARC Challenge, ShareGPT, AdvBench, BoolQ,
  PIQA, LAMBADA, RedPajama, FineWeb, MMMU, GPQA, BEIR, MTEB, FEMNIST, CINIC, Malimg, MalGenome, VirusShare,
  Contagio, CAIDA, Tranco, Alexa Top, Juliet, SPEC CPU, CTU, MAWI, Bot IoT, CIC IDS, ISCX, RockYou, PhishTank,
  National Vulnerability Database, NVD, Devign, Big Vul, ASVspoof, FaceForensics, Genomes Project, gnomAD,
  ClinVar, Human Cell Atlas, Cancer Genome Atlas, Tabula Muris, DepMap, CCLE, GDSC, DrugBank, PDBbind, Pfam, ABIDE,
  Old Faithful, Yahoo Finance, Census Bureau, World Bank, Eurostat, NOAA, Mauna Loa, Project Gutenberg,
  MuJoCo, Brax, MiniGrid, Gymnasium, highD, NGSIM, Argoverse, HarmBench, JailbreakBench, MBXP, LiveCodeBench,
  CodeXGLUE, FuzzBench, UniFuzz, PolyBench, PARSEC, NAS Bench, HPOBench, ASSISTments, PTB XL, Sleep EDF, OASIS,
  OpenNeuro, MedQA, PubMedQA, Folktables, IHDP, bnlearn, CUTEst, OpenStreetMap, NCEP, Copernicus, FRED
# These count only as they are spelled here.
exact: mnist cifar imagenet a9a w8a rcv1 covtype ijcnn1 news20 text8 enwik8 real-sim webspam D4RL
# These count only beside a word such as "data set", since they are also words, firms or methods.
ambiguous: >-
  Adult, Iris, Wine, Census, Mushroom, Mushrooms, Yeast, Ionosphere, Sonar, Diabetes, Breast Cancer, Letter, Delicious,
  Wikipedia, PubMed, Reddit, NIPS, Yahoo, Amazon, Kinetics, Places, SUN, Office, SNAP, Human, New York Times, Alexa,
  Purchase, Texas, Sushi, Housing, Protein, Airline, Yale, Stack Overflow, FB, GSM, QM, ERA, BSD, ADE, DIV, Defects,
  LAVA, STL, Netflix, Flickr, Yelp, HIGGS, SUSY, Frey, Caltech, Weizmann, Reuters, UNSW, LANL, Bibtex, SST, Mocap,
  Alpaca, MATH, Magma, Leukemia, Hopkins, Blizzard, IAM, Nottingham, KTH, Yandex, Foursquare, Digg

lists:
  data: data dataset datasets corpus corpora database databases benchmark benchmarks collection repository archive
  # Data after one of these is what the paper is about, and not its own.
  endanger: reveal reveals leak leaks steal steals expose exposes protect protects exfiltrate exfiltrates
  got: downloaded obtained taken retrieved collected extracted acquired drawn gathered sourced come comes

cues:
  data: [$data]
  use:
    - we|our|experiment|experiments|evaluate|evaluated|evaluation|results|trained|tested|used|table|figure
    - consists|contains|comprises|consisting|containing
  public:
    - public|open|standard|popular $data
    - public|standard|benchmark|popular ... datasets|benchmarks
    - benchmark data|dataset
    - publicly|freely|openly|publically available|accessible ... $data
    - $data ... publicly|freely|openly|publically available|accessible
    - $data ... available|downloaded|downloadable online|at
    - $data ... available|downloaded|downloadable from URL
    - $data ... downloaded from
    - $data ... $got from ... repository|archive|website|database|competition|challenge|portal
    - $data from ... repository|archive|competition|challenge|portal
    - widely|commonly used ... datasets|dataset|benchmarks
    - downloaded|obtained|retrieved ... from .. geo|sra|ena|arrayexpress|genbank|encode
    - $data|images|texts|graphs|networks|ratings ... $got from URL
    - $data|articles|abstracts|documents|pages .. from .. wikipedia|arxiv|pubmed
  not_public:
    - synthetic|simulated|artificial|toy .. $data
    - synthetic|simulated|artificial|toy .. $data $data
  named:  # a data set that is cited or linked is taken to be public
    - dataset|datasets|corpus|corpora|database
    - data set|sets
    - data from|of|by|in ... et al
    - data from|by
    - data of ... N
    - same data as
    - data is|are|comes|come from
    - benchmark instances|problems
    - data ... $got|published|provided|used|described by|from|in
    - real|world|expression|survey|sequencing|click data
  private:
    - proprietary|confidential|internal|undisclosed ... dataset|datasets|corpus
    - use|used|uses|using|on|analyse|analysed|analyze|analyzed|obtained|received .. proprietary|confidential data|logs|records
    - proprietary|confidential data|logs|records was|were
    - in house ... $data
    - use|used|using|on a|our private ... dataset|corpus
    - the|our|this|these .. $data ... is|are|was|were proprietary|confidential
    - non disclosure
    - under an nda
    - $data|logs|traffic|traces from a|an|our .. commercial|company|isp|enterprise|industrial
    - $data ... provided|supplied by ... company|partner|partners|hospital|bank|vendor|operator
    - $data ... not publicly available
  not_private: [$endanger ... $data]
  not_named: [$endanger ... $data from|by, ^ most|many .. $data]
  collected:
    - we ... collected|collect|gathered|crawled|scraped|recorded|annotated|recruited|enrolled|surveyed|compiled
    - we ... built|build|created|constructed|construct|curated ... dataset|corpus|datasets
    - our|own dataset|corpus
    - a .. dataset|corpus collected|recorded using|with|at|in
    - $data was|were ... collected|gathered|recorded
  synthetic:
    - synthetic|simulated|artificial|toy ... $data|examples|experiments|problems|tasks|environments
    - we ... generate|generated|simulate|simulated|draw|drew ... $data|samples|matrices|instances|points|trajectories
    - randomly|synthetically generated
  linked:
    - ^ the|all|these|this .. $data is|are|can ... available|downloaded|found|accessed ... URL
    - ^ $data is|are|can|available ... URL
  unused:  # a data set that is only spoken of
    - no|lack|without|few ... public|publicly|standard|benchmark
    - no .. $data
    - larger|smaller|bigger than
    - unlike
  hypothetical: [if|suppose|assume|let|definition|theorem|lemma|adversary|attacker|analyst|future|could|would]
