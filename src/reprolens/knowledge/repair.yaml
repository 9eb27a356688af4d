# What `fix` knows beyond the tables of packages and removed APIs.

# Folder names that say nothing of what a file holds, so that a move into or out of one changes no meaning.
neutral_folders: >-
  . .. data dataset datasets input inputs files resources desktop documents downloads

# Packages that come only on Linux, at a version which the package that needs them fixes.
left_unpinned: nvidia- triton cuda-

# Folders whose imports are not the artifact's own needs.
side_folders: test tests testing doc docs

# Signs of the folder in which conda built a package, as `pip freeze` shows it.
conda_build_folder: /work(/|$)|conda-bld|feedstock_root|/croot/|/ci(_\d+)?/

# IPython's magics, and a package that each imports.
imported_by_magics:
  (matplotlib|pylab): matplotlib
  (matplotlib|pylab) +(widget|ipympl): ipympl

# What a library asks for only when it is used in a certain way: a sign in the error, and the requirement.
needed_on_use:
  "No module named '?pkg_resources": setuptools<81
  "No module named '?(distutils|setuptools)": setuptools
  "Install xlrd|optional dependency 'xlrd'": xlrd
  "xlsx file; not supported": xlrd<2
  "optional dependency '(py)?tables'|requires PyTables": tables
  "Unable to find a usable engine": pyarrow
  "IP?rogress not found|IntProgress not found|FloatProgress not found": ipywidgets
  "requires? (the )?kaleido|kaleido package": kaleido<1
  "requires nbformat": nbformat
  "requires [Jj]inja2": jinja2
  "(lxml|html5lib) not found|features you requested: (lxml|xml)": lxml
  "BeautifulSoup4 \\(bs4\\) not found": beautifulsoup4
  "Pillow (must be|is) (installed|required)|with Pillow installed|requires Pillow|Imaging Library": pillow
  "install the (leiden algorithm|leidenalg)": leidenalg
  "requires pandas|Pandas must be installed": pandas
  "Descriptors cannot (not )?be created directly": protobuf<3.21
  "numpy.dtype size changed|compiled using NumPy 1": numpy<2

# Errors that another release of a library may not raise.
version_errors: >-
  ^(ImportError|ModuleNotFoundError)|^AttributeError: (?!'NoneType')|unexpected keyword|positional argument
  |multiple values for|binary incompatib|is not a valid (package style|rc parameter|value for)
  |not found in the style library|no longer supported|(was|been) (removed|deprecated)|unsupported pickle

# Signs of a package that was compiled against a newer NumPy than the installed one.
built_for_newer: multiarray failed to import|numpy.ndarray size changed|compiled against API version

# Distributions that pip must often build against a system library, and that conda-forge has under the same name.
with_libraries_on_conda: >-
  rpy2 gdal cartopy basemap pygraphviz psycopg2 mysqlclient pycairo pygobject pyaudio scikit-sparse mpi4py openbabel
  cyipopt cf-units pygrib pyproj python-javabridge pymol-open-source nest-simulator

# Distributions that every general conda channel has under the same name. Others go in the pip section.
on_conda: >-
  numpy scipy pandas matplotlib seaborn scikit-learn scikit-image statsmodels sympy networkx numba h5py pillow
  imageio bokeh dask cython openpyxl xlrd lxml beautifulsoup4 requests tqdm pyyaml joblib ipython ipywidgets
  jinja2 setuptools xarray netcdf4 biopython plotly astropy nltk shapely geopandas
