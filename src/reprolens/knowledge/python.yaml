# What the Python reader knows about the language, IPython and common libraries. Lists are split at spaces.
# 'a.b' is that name, 'a.*.b' is a b from anywhere in package a, and '.b' is a method of any object.

builtins: >-
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex
  copyright credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr
  globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map max
  memoryview min next object oct open ord pow print property quit range repr reversed round set setattr slice
  sorted staticmethod str sum super tuple type vars zip Ellipsis NotImplemented
  __build_class__ __builtin__ __builtins__ __class__ __debug__ __doc__ __import__ __loader__ __package__
  __path__ __spec__ __annotations__ __cached__ __module__ __qualname__ __magic__
  ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
  BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError
  Exception ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit
  IOError ImportError ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError
  KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError
  NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError
  PythonFinalizationError RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning
  StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError
  TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError
  UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError
  snakemake
# Programs such as Blender run scripts among names of their own.
is_often_embedded: true
python2_builtins: apply basestring buffer cmp coerce execfile file intern long raw_input reduce reload unichr unicode xrange StandardError
ipython_names: display get_ipython In Out __ ___ __IPYTHON__ dbutils spark

# The import that a customary name stands for.
customary_names:
  np: import numpy as np
  pd: import pandas as pd
  plt: import matplotlib.pyplot as plt
  mpl: import matplotlib as mpl
  sns: import seaborn as sns
  tf: import tensorflow as tf
  nx: import networkx as nx
  sc: import scanpy as sc
  sp: import scipy as sp
  sm: import statsmodels.api as sm
  xr: import xarray as xr
  nn: from torch import nn
  stats: from scipy import stats
  Path: from pathlib import Path
  tqdm: from tqdm import tqdm
  numpy: import numpy
  pandas: import pandas
  scipy: import scipy
  matplotlib: import matplotlib
  torch: import torch

# Cell magics whose body is still Python.
python_cell_magics: time timeit capture prun memit opts output pixie_debugger snakeviz px cache notify ipytest
automagics: >-
  ls ll cd pwd pip conda mamba cat cp mv rm rmdir mkdir less more man clear env history whos who run load
  load_ext reload_ext matplotlib pylab time timeit autoreload lsmagic reset
bundled_extensions: autoreload storemagic rmagic cythonmagic sympyprinting octavemagic
magics:
  "!": shell
  sx: shell
  system: shell
  pip: shell
  conda: shell
  mamba: shell
  micromamba: shell
  uv: shell
  mkdir: shell
  cp: shell
  mv: shell
  rm: shell
  "%%bash": script
  "%%sh": script
  "%%shell": script
  "%%system": script
  "%%sx": script
  "%%!": script
  cd: cd
  pushd: cd
  "%%writefile": write
  "%%file": write
  run: run
  pylab: pylab
  debug: debugger
  load_ext: extension
  reload_ext: extension
  "%%capture": defines
  store: opaque
  load: opaque
  loadpy: opaque
  aimport: defines
  autoimport: opaque
  Rpull: defines
  "%%cython": opaque
  "%%fortran": opaque
  "%%sql": opaque
  "%%px": opaque
  "%%pybind11": opaque

# Calls at the top of a module that only set it up.
settings: >-
  append insert extend update filterwarnings simplefilter use switch_backend rc basicConfig seed manual_seed
  getLogger install_aliases config enable disable_v2_behavior activate ion ioff warn pop remove seterr
  compile namedtuple NamedTuple TypeVar NewType dict list set tuple frozenset range len int float str type object
  sorted zip items keys values join split format lower upper partial defaultdict OrderedDict array zeros ones
  dtype finfo sqrt log exp device is_available hasattr getattr isinstance property setLevel addHandler
  NullHandler dirname abspath realpath get_versions get_distribution version get ImportError Exception
harmless_methods: >-
  append extend insert format split rsplit join replace strip lstrip rstrip startswith endswith get find index
  count contains match search sub findall plot scatter text annotate legend title xlabel ylabel suptitle bar
  barh errorbar hist imshow axhline axvline fill_between drop rename groupby merge sort_values query astype
  apply map isin unique mean sum reshape copy items keys values info debug warning warn error write writelines
  writerow read readline readlines close strftime strptime update pop remove encode decode print
# Of these, only the calls listed under `effects` touch files.
packages_with_listed_effects: >-
  os sys re math time datetime random json pickle itertools collections functools warnings logging argparse
  string copy csv io shutil glob tempfile urllib requests subprocess pathlib matplotlib pylab numpy pandas
  scipy seaborn sklearn statsmodels tqdm importlib pkg_resources pkgutil click unittest pytest webbrowser
  IPython ipywidgets wandb str list dict

# The methods that a library's base class runs when its object is called.
call_methods: __call__ forward
# Decorators that leave a function's parameters as they are.
transparent_decorators: abstractmethod override cache lru_cache njit no_grad inference_mode
method_decorators: staticmethod classmethod property cached_property
abseil_flags: >-
  alsologtostderr logtostderr log_dir verbosity v stderrthreshold logger_levels showprefixforinfo flagfile help
  helpfull helpshort pdb pdb_post_mortem run_with_pdb run_with_profiling profile_file only_check_args
constants: {sys.executable: python, os.sep: /, os.path.sep: /, os.pardir: .., os.path.pardir: .., os.curdir: ., os.path.curdir: .}

path_keywords: >-
  filepath_or_buffer path_or_buf fname file filename path io fp name file_name filepath file_path excel_writer f
  pathname root
seed_keywords: random_state seed rng generator random_seed
clocks: time time_ns now

# A word that ends in ':' is the prefix of those after it. The methods of text and of a path take their object
# as the first argument. A role marked `method` holds only for a call on an object that we follow.
roles:
  read: >-
    pandas.*.read_csv pandas.*.read_table pandas.*.read_excel pandas.*.read_pickle pandas.*.read_hdf
    pandas.*.read_parquet pandas.*.read_feather pandas.*.read_fwf pandas.*.read_stata pandas.*.read_sas
    pandas.*.read_spss pandas.*.read_orc pandas.*.ExcelFile pandas.*.from_csv numpy.load numpy.loadtxt
    numpy.genfromtxt numpy.fromfile numpy.recfromcsv pylab.loadtxt pylab.genfromtxt pylab.load scipy.loadtxt *.loadtxt
    *.genfromtxt *.read_csv matplotlib.*.imread pylab.imread scipy.*.imread skimage.*.imread imageio.*.imread
    tifffile.imread tifffile.TiffFile PIL.Image.open scipy.io.wavfile.read scipy.*.mmread scipy.*.load_npz
    scipy.*.readsav scipy.*.loadarff torch.load joblib.load sklearn.externals.joblib.load nibabel.load
    xarray.open_dataset xarray.open_dataarray xarray.load_dataset scanpy.*.read_h5ad scanpy.*.read_10x_h5
    scanpy.*.read_10x_mtx scanpy.*.read_loom scanpy.*.read_csv anndata.*.read_h5ad geopandas.read_file
    polars.read_csv polars.read_parquet openpyxl.load_workbook xlrd.open_workbook Bio.SeqIO.parse
    Bio.SeqIO.read Bio.AlignIO.read Bio.Phylo.read astropy.io.fits.open astropy.io.fits.getdata
    keras.*.load_model tensorflow.*.load_model cobra.*.read_sbml_model cobra.*.load_json_model
    cobra.*.load_matlab_model networkx.read_edgelist networkx.read_graphml networkx.read_gml
    networkx.read_gpickle networkx.read_gexf xml.etree.ElementTree.parse mdtraj.load pydicom.dcmread
    SimpleITK.ReadImage librosa.load soundfile.read safetensors.*.load_file os.path.getsize os.stat
  read suffix=.mat: scipy.*.loadmat mat73.loadmat
  read contents: pathlib.Path.read_text pathlib.Path.read_bytes
  write: >-
    .to_csv .to_excel .to_pickle .to_hdf .to_parquet .to_feather .to_json .to_html .to_latex .to_stata
    .to_netcdf .savefig .tofile .write_image .write_html numpy.save numpy.savez numpy.savez_compressed
    numpy.savetxt pylab.savetxt *.savetxt scipy.*.savemat scipy.*.save_npz scipy.*.mmwrite matplotlib.*.imsave
    skimage.*.imsave imageio.*.imwrite imageio.*.mimsave tifffile.imwrite tifffile.imsave pandas.ExcelWriter
    matplotlib.*.PdfPages logging.FileHandler scipy.io.wavfile.write
    pathlib.Path.write_text pathlib.Path.write_bytes pathlib.Path.touch
  write 1: torch.save joblib.dump nibabel.save
  touch: pandas.HDFStore numpy.memmap shelve.open sqlite3.connect cv2.imwrite pandas.read_json pandas.read_html
  touch 1: pathlib.Path.rename pathlib.Path.replace
  open: >-
    open file io.open codecs.open gzip.open gzip.GzipFile bz2.open bz2.BZ2File lzma.open
    netCDF4.Dataset rasterio.open tables.open_file pysam.AlignmentFile pysam.Samfile wave.open
    pathlib.Path.open zipfile.ZipFile tarfile.open tarfile.TarFile
  open varies: h5py.File
  contents method: file.read
  extract: .extractall file.extractall
  extract 1: file.extract
  unpack 1: shutil.unpack_archive
  copy: shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move os.rename os.replace os.symlink
  list: torchvision.*.ImageFolder os.listdir os.scandir pathlib.Path.iterdir
  list inferred: glob.glob glob.iglob os.walk
  path_glob method: pathlib.Path.glob pathlib.Path.rglob
  mkdir parents=parents: os.mkdir pathlib.Path.mkdir
  mkdir: os.makedirs .mkdir .makedirs
  chdir: os.chdir
  visit_folder: contextlib.chdir
  check: os.path.exists os.path.isfile os.path.isdir os.path.lexists os.access .exists .is_file .is_dir .isfile
  download: >-
    urllib.*.urlretrieve six.*.urlretrieve gdown.download gdown.download_folder gdown.cached_download
    torch.hub.download_url_to_file torchvision.*.download_url torchvision.*.download_and_extract_archive
    pooch.retrieve
  download keeps_name: wget.download
  request: requests.get httpx.get urllib.*.urlopen urllib2.urlopen six.*.urlopen
  request only_urls: fsspec.open fsspec.open_files fsspec.get_mapper
  fetch: >-
    sklearn.*.fetch_openml sklearn.*.fetch_20newsgroups sklearn.*.fetch_california_housing
    sklearn.*.fetch_covtype sklearn.*.fetch_lfw_people sklearn.*.fetch_olivetti_faces sklearn.*.fetch_mldata
    datasets.load_dataset huggingface_hub.hf_hub_download huggingface_hub.snapshot_download tensorflow_datasets.load
    keras.*.get_file tensorflow.*.get_file keras.*.load_data tensorflow.*.load_data seaborn.load_dataset
    GEOparse.get_GEO Bio.Entrez.efetch .retrieve_pdb_file kagglehub.dataset_download
    .dataset_download_files .competition_download_files .retrbinary
    pooch.create synapseclient.login ucimlrepo.fetch_ucirepo openml.*.get_dataset
    astropy.*.download_file yfinance.download datalad.api.get scanpy.*.pbmc3k nilearn.*.fetch_haxby
    scanpy.*.paul15 scanpy.*.moignard15 scanpy.*.pbmc3k_processed scanpy.*.visium_sge scanpy.*.ebi_expression_atlas
    s3fs.S3FileSystem gcsfs.GCSFileSystem pycurl.Curl
  fetch needs=cdsapi: .retrieve
  fetch needs=pooch: .fetch
  fetch needs=boto3: .download_file
  fetch if=download: >-
    torchvision.*.MNIST torchvision.*.FashionMNIST torchvision.*.EMNIST torchvision.*.CIFAR10
    torchvision.*.CIFAR100 torchvision.*.SVHN torchvision.*.STL10 torchvision.*.CelebA torchvision.*.Omniglot
  shell: os.system os.popen subprocess.run subprocess.call subprocess.Popen subprocess.getoutput subprocess.getstatusoutput
  shell checked: subprocess.check_call subprocess.check_output
  opaque: rpy2.*.r matlab.engine.start_matlab runpy.run_path papermill.execute_notebook .run_cell_magic .system
  search_path: sys.path.append sys.path.insert sys.path.extend os.sys.path.append os.sys.path.insert site.addsitedir
  fault kind=keyboard: input raw_input getpass.getpass click.prompt click.confirm
  fault kind=dialog: >-
    .askopenfilename .askopenfilenames .askopenfile .askdirectory .asksaveasfilename .getOpenFileName
    .getOpenFileNames .getExistingDirectory easygui.fileopenbox easygui.diropenbox .ginput .waitforbuttonpress
  fault kind=debugger: breakpoint pdb.set_trace ipdb.set_trace IPython.*.set_trace
  server: >-
    psycopg2.connect psycopg.connect pymysql.connect MySQLdb.connect mysql.connector.connect cx_Oracle.connect
    pyodbc.connect pymssql.connect pymongo.MongoClient py2neo.Graph neo4j.GraphDatabase.driver
    sqlalchemy.create_engine
  stop status: sys.exit exit quit os._exit
  stop: argparse.ArgumentParser.error
  may_stop: marimo.stop streamlit.stop
  gpu: torch.cuda.set_device torch.cuda.current_device torch.cuda.get_device_name torch.cuda.synchronize
  gpu asks: tensorflow.*.list_physical_devices tensorflow.*.set_memory_growth tensorflow.*.GPUOptions keras.*.multi_gpu_model
  device: .to .cuda
  spawn: torch.multiprocessing.spawn
  thread: threading.Thread multiprocessing.Process torch.multiprocessing.Process
  map 1: map
  reveals_names: globals locals exec execfile
  import_module: importlib.import_module __import__

  # Text and paths
  text: str format shlex.quote os.fspath os.path.expanduser pathlib.Path.as_posix pathlib.Path.__str__
  number: int float bool
  pure_text method: >-
    str.: lower upper title capitalize strip lstrip rstrip replace split rsplit partition rpartition removeprefix
    removesuffix startswith endswith zfill
  split_words: shlex.split
  join_text method: str.join
  fill_text method: str.format
  same: torch.nn.DataParallel torch.*.DistributedDataParallel torch.compile torch.device pathlib.Path.expanduser
  join restarts: os.path.join
  parent exact: os.path.dirname
  basename: os.path.basename
  absolute: os.path.abspath os.path.realpath
  working_folder: os.getcwd
  path_function: "os.path.: split splitext normpath expandvars pathlib.Path.: with_suffix with_name"
  path: "pathlib.: Path PurePath PosixPath Path.joinpath"
  path from=home: pathlib.Path.home
  path from=cwd: "pathlib.Path.: cwd resolve absolute"

  # Containers and objects
  range open: range xrange tqdm.trange
  items: list tuple sorted set list.copy tqdm.*.tqdm
  length: len
  zip: zip
  enumerate: enumerate
  slice: slice
  change_list method: "list.: append extend add insert remove pop clear sort reverse update discard"
  mapping: copy.copy copy.deepcopy dict.copy
  mapping kind=dict: dict collections.OrderedDict omegaconf.OmegaConf.to_container
  mapping kind=settings: easydict.EasyDict omegaconf.OmegaConf.create attrdict.AttrDict
  mapping kind=argparse.Namespace: argparse.Namespace types.SimpleNamespace
  view method: "dict.: keys values items iterkeys itervalues iteritems"
  get: os.getenv
  get method: "dict.: get pop setdefault environment.: get pop setdefault"
  update method: "environment.update dict.: update clear popitem"
  attributes: vars dir
  getattr: getattr hasattr
  setattr: setattr delattr
  isinstance: isinstance

  # Options
  unseen_option: .add_argument .add_option
  options: docopt.docopt getopt.getopt getopt.gnu_getopt
  parser: optparse.OptionParser argparse.ArgumentParser argparse.subparsers.add_parser
  same 0: optparse.OptionGroup
  same_parser method: "argparse.ArgumentParser.: add_argument_group add_mutually_exclusive_group pop append"
  add_argument method: argparse.ArgumentParser.add_argument argparse.ArgumentParser.add_option
  set_defaults method: argparse.ArgumentParser.set_defaults
  add_subparsers method: argparse.ArgumentParser.add_subparsers
  parse_args method: "argparse.ArgumentParser.: parse_args parse_known_args parse_intermixed_args"
  harmless: >-
    argparse.ArgumentParser.: print_help print_usage format_help
    omegaconf.OmegaConf.: set_struct set_readonly resolve to_yaml
  mark kind=click.command: click.command click.group
  mark kind=click.option options: click.option click.argument
  mark kind=click.Choice: click.Choice
  mark kind=click.Path: click.Path
  mark kind=typer.command: typer.Typer.command typer.Typer.callback
  mark kind=typer.mark: typer.Option typer.Argument
  mark kind=hydra.main options: hydra.main
  typer_app: typer.Typer
  run_typer: typer.run typer.Typer.__call__
  define_flag: >-
    .DEFINE_: string integer float bool boolean enum list spaceseplist multi_string multi_integer multi_float
    multi_enum enum_class config_file config_dict alias
  run_app: absl.app.run tensorflow.app.run tensorflow.compat.v1.app.run
  fire: fire.Fire

  # Settings
  load_settings format=yaml: "yaml.: load safe_load full_load unsafe_load ruamel.*.: load safe_load"
  mark kind=ruamel.YAML: ruamel.yaml.YAML
  load_settings format=json: json.load json.loads
  load_settings format=toml: tomllib.load tomllib.loads tomli.load tomli.loads toml.loads
  load_settings format=toml path: toml.load
  load_settings format=yaml path kind=settings: omegaconf.OmegaConf.load
  merge_settings: omegaconf.OmegaConf.merge
  settings_from_words: omegaconf.OmegaConf.from_cli omegaconf.OmegaConf.from_dotlist
  original_folder: hydra.utils.get_original_cwd hydra.utils.to_absolute_path
  ini_parser: "configparser.: ConfigParser RawConfigParser SafeConfigParser"
  read_ini method: "configparser.ConfigParser.: read read_file readfp"
  get_ini method: "configparser.ConfigParser.: get getint getfloat getboolean section.: get getint getfloat getboolean"
  loads_variables: dotenv.load_dotenv

  # What the lowering adds
  magic quoted: <magic>
  main_guard quoted: <main-guard>
  broken_code quoted: <broken-code>
  super_member: <super>

# Attributes whose use shows that the code can run on a GPU.
gpu_signs: cuda gpu_options
gpu_packages: cupy pycuda cudf cuml cugraph apex tensorrt triton deepspeed flash_attn bitsandbytes pynvml vllm

# Magics of Google Colab, or of old versions of IPython.
failing_magics: tensorflow_version install_ext %%shell
# The extension behind a common magic. These come only with %load_ext, whatever else is imported.
extensions:
  autoreload: autoreload
  aimport: autoreload
  R: rpy2.ipython
  "%%R": rpy2.ipython
  "%%cython": cython
  lprun: line_profiler
  memit: memory_profiler
  watermark: watermark
  tensorboard: tensorboard
# For each module, the lists in python-star-imports.yaml that make up its names.
known_star_imports:
  numpy: numpy
  scipy: numpy
  math: math
  matplotlib.pyplot: matplotlib.pyplot
  pylab: numpy matplotlib.pyplot pylab
  matplotlib.pylab: numpy matplotlib.pyplot pylab
