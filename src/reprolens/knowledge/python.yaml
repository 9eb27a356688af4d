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
harmless_programs: >-
  ls ll pwd echo cat head tail wc grep cut sort uniq date which whoami hostname tree du df pip pip3 conda mamba
  nvidia-smi printf less more export rm set source cd apt apt-get jupyter uname free lscpu zcat awk sed tr true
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
  IPython ipywidgets

path_methods: {read_text: read, read_bytes: read, write_text: write, write_bytes: write, touch: write, iterdir: list}

effects:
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
    SimpleITK.ReadImage librosa.load soundfile.read os.path.getsize os.stat execfile
  read_mat: scipy.*.loadmat mat73.loadmat
  write: >-
    .to_csv .to_excel .to_pickle .to_hdf .to_parquet .to_feather .to_json .to_html .to_latex .to_stata
    .to_netcdf .savefig .tofile .write_image .write_html numpy.save numpy.savez numpy.savez_compressed
    numpy.savetxt pylab.savetxt *.savetxt scipy.*.savemat scipy.*.save_npz scipy.*.mmwrite matplotlib.*.imsave
    skimage.*.imsave imageio.*.imwrite imageio.*.mimsave tifffile.imwrite tifffile.imsave pandas.ExcelWriter
    matplotlib.*.PdfPages logging.FileHandler scipy.io.wavfile.write
  write_second: torch.save joblib.dump nibabel.save
  touch: pandas.HDFStore numpy.memmap shelve.open sqlite3.connect cv2.imwrite pandas.read_json pandas.read_html
  open: >-
    open file io.open codecs.open gzip.open gzip.GzipFile bz2.open bz2.BZ2File lzma.open h5py.File
    netCDF4.Dataset rasterio.open tables.open_file pysam.AlignmentFile pysam.Samfile wave.open
  archive: zipfile.ZipFile tarfile.open tarfile.TarFile
  extract: .extractall
  unpack: shutil.unpack_archive
  copy: shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move os.rename os.replace os.symlink
  list: os.listdir os.scandir
  glob: glob.glob glob.iglob os.walk
  mkdir_one: os.mkdir
  mkdir: os.makedirs .mkdir .makedirs
  chdir: os.chdir
  exists: os.path.exists os.path.isfile os.path.isdir os.path.lexists os.access .exists .is_file .is_dir .isfile
  download: >-
    urllib.*.urlretrieve six.*.urlretrieve wget.download gdown.download gdown.download_folder
    gdown.cached_download torch.hub.download_url_to_file torchvision.*.download_url
    torchvision.*.download_and_extract_archive pooch.retrieve
  fetch: fsspec.open fsspec.open_files fsspec.get_mapper requests.get httpx.get urllib.*.urlopen urllib2.urlopen six.*.urlopen
  shell: >-
    os.system os.popen subprocess.run subprocess.call subprocess.check_call subprocess.check_output
    subprocess.Popen subprocess.getoutput subprocess.getstatusoutput
  # These run code that we do not see, which may make any file.
  opaque: rpy2.*.r matlab.engine.start_matlab runpy.run_path papermill.execute_notebook .run_cell_magic .system
  cwd: os.getcwd pathlib.Path.cwd
  absolute: os.path.abspath os.path.realpath
  search_path: sys.path.append sys.path.insert sys.path.extend os.sys.path.append os.sys.path.insert site.addsitedir
  environment: os.getenv os.environ.get
  keyboard: input raw_input getpass.getpass click.prompt click.confirm
  dialog: >-
    .askopenfilename .askopenfilenames .askopenfile .askdirectory .asksaveasfilename .getOpenFileName
    .getOpenFileNames .getExistingDirectory easygui.fileopenbox easygui.diropenbox .ginput .waitforbuttonpress
  server: >-
    psycopg2.connect psycopg.connect pymysql.connect MySQLdb.connect mysql.connector.connect cx_Oracle.connect
    pyodbc.connect pymssql.connect pymongo.MongoClient py2neo.Graph neo4j.GraphDatabase.driver
    sqlalchemy.create_engine
  debugger: breakpoint pdb.set_trace ipdb.set_trace IPython.*.set_trace

# What the use of a name shows. Here 'p:b' is an attribute b of any object, in a file that imports p.
signs:
  options: >-
    argparse:add_argument :add_argument optparse:add_option click.option click.argument typer.run typer.Typer
    fire.Fire docopt.docopt getopt.getopt getopt.gnu_getopt absl.flags.FLAGS tensorflow.*.DEFINE_string
    tensorflow.*.DEFINE_integer hydra.main sys.argv
  gpu: >-
    :cuda torch.cuda numba.cuda tensorflow.*.list_physical_devices tensorflow.*.set_memory_growth
    tensorflow.*.GPUOptions tensorflow:gpu_options keras.*.multi_gpu_model
  data_set: >-
    sklearn.*.fetch_openml sklearn.*.fetch_20newsgroups sklearn.*.fetch_california_housing
    sklearn.*.fetch_covtype sklearn.*.fetch_lfw_people sklearn.*.fetch_olivetti_faces sklearn.*.fetch_mldata
    datasets.load_dataset huggingface_hub.hf_hub_download huggingface_hub.snapshot_download tensorflow_datasets.load
    keras.*.get_file tensorflow.*.get_file keras.*.load_data tensorflow.*.load_data seaborn.load_dataset
    GEOparse.get_GEO Bio.Entrez.efetch Bio:retrieve_pdb_file kagglehub.dataset_download
    kaggle:dataset_download_files kaggle:competition_download_files boto3:download_file ftplib:retrbinary
    cdsapi:retrieve pooch.create pooch:fetch synapseclient.login ucimlrepo.fetch_ucirepo openml.*.get_dataset
    astropy.*.download_file yfinance.download datalad.api.get scanpy.*.pbmc3k nilearn.*.fetch_haxby
    scanpy.*.paul15 scanpy.*.moignard15 scanpy.*.pbmc3k_processed scanpy.*.visium_sge scanpy.*.ebi_expression_atlas
    s3fs.S3FileSystem gcsfs.GCSFileSystem pycurl.Curl
  data_set_on_request: >-
    torchvision.*.MNIST torchvision.*.FashionMNIST torchvision.*.EMNIST torchvision.*.CIFAR10
    torchvision.*.CIFAR100 torchvision.*.SVHN torchvision.*.STL10 torchvision.*.CelebA torchvision.*.Omniglot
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
