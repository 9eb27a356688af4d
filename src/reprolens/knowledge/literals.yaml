# What string literals mean, in any language. Each value is a list of words.

# The first folder of an absolute path that exists only on one machine or site.
machine_roots: >-
  home home1 home2 home3 homes users user root scratch scratch1 scratch2 scratch3 mnt media volumes
  data data0 data1 data2 data3 data4 datasets disk disk1 disk2 disks storage store work work1 work2 workspace
  project projects proj lustre gpfs gpfs0 gpfs1 nfs afs eos ceph beegfs panfs pfs cluster global glade
  net nas raid ssd hdd share shared export groups group labs lab oak hpc fs vol srv research rds camp
  cygdrive gscratch pscratch nobackup local_scratch fast bigdata space pool tank n u g
# Roots that are also common in web routes, HDF5 keys and containers: they need this many folders below.
shallow_roots: >-
  user data datasets store storage work workspace project projects global net share shared export groups
  group labs lab fs vol srv research cluster media fast space pool n u g
# Under any other root but a system's or a web service's, a folder near the top that ends so marks a site.
site_endings: home users scratch gpfs lustre nfs nas storage
system_roots: tmp usr dev etc var opt proc sys bin lib run app api v1 v2 v3 path static
machine_prefixes: /content/drive /content/gdrive /kaggle/input /run/media/ /private/var/folders/ /var/folders/
# Home folders that every copy of an image has.
portable_prefixes: /home/jovyan /home/runner /home/travis /home/rstudio /home/linuxbrew /home/vscode
# Folders in a home where installers put tools by default.
portable_in_home: bin miniconda miniconda2 miniconda3 miniforge3 mambaforge micromamba nltk_data tmp

data_suffixes: >-
  csv tsv tab txt dat data json jsonl ndjson geojson xml xls xlsx xlsm ods parquet feather arrow orc avro
  h5 hdf hdf5 he5 h5ad h5mu loom nc nc4 cdf grib grb grib2 zarr mat npy npz pkl pickle joblib pt pth ckpt
  safetensors onnx rds rda rdata fst qs sav dta sas7bdat por jld jld2 bson db sqlite sqlite3 duckdb arff
  fa fasta fna faa fq fastq bam sam cram vcf bcf bed bedgraph bw bigwig gff gff3 gtf gb gbk gmt mtx biom qza
  nwk newick nex phy aln pdb cif mol mol2 sdf smi xyz gro dcd xtc mzml mgf fcs
  fits fit root tif tiff nii mgz dcm nrrd mha edf fif nwb abf czi nd2 shp gpkg kml las laz segy sgy mseed
  wav flac mp3 mp4 avi png jpg jpeg graphml gml gexf obo owl ttl rdf tfrecord tfrecords
  zip tar tgz gz bz2 xz 7z rar zst
config_suffixes: yaml yml toml ini cfg conf config properties gin jsonnet
config_stems: config conf cfg setting param option hyper

# A download is a tool, not data, by its suffix, its host or a word in its address.
tool_suffixes: >-
  sh bash py r jl m pl js css exe msi dmg pkg deb rpm apk whl egg jar war appimage run so dll dylib sif simg
  c cpp h ipynb ttf otf woff mplstyle asc gpg pub pem repo list yml yaml toml cmake patch lock md sty cls lua
tool_hosts: >-
  anaconda continuum conda-forge micro.mamba pypi pythonhosted pypa.io python.org r-project rstudio posit.co
  bioconductor julialang astral.sh python-poetry rustup nodejs nodesource npmjs docker.com nvidia.com
  nextflow.io cmake.org gnu.org apache.org/dist debian ubuntu launchpad sourceforge codecov coveralls
  pixi.sh brew.sh golang go.dev maven shields.io hooks.slack api.telegram api.github.com localhost 127.0.0.1
tool_words: >-
  miniconda miniforge mambaforge micromamba anaconda installer install get-pip linux linux64 x86_64 x86 amd64
  aarch64 arm64 x64 macos macosx osx darwin win64 win32 cuda cudnn toolkit sratoolkit jdk jre src source
  chromedriver geckodriver ngrok software binaries bin requirements
# In a file whose path holds one of these, a download of unknown kind is a tool.
setup_words: install installer build ci travis circleci github deps dependencies bootstrap docker dockerfile
# Words that mark a repository or an archive on a code host as data.
data_words: db data dataset datasets database corpus benchmark benchmarks weights checkpoint checkpoints
code_hosts: github.com gitlab.com bitbucket.org codeload.github.com
