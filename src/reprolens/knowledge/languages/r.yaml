# What R's functions do. The layout is described in flow/language.py. The lowering adds the calls in <brackets>.

path_keywords: file filename path con description dsn xlsxFile input data.dir filepath file.name paths sink dir
# Keywords that fill the first position, so that a path given without a keyword moves up.
object_keywords: x object obj data text
seed_keywords: seed seed.use random_state random.seed rng_seed rngseed iseed set.seed
clocks: Sys.time Sys.Date Sys.getpid proc.time
roles:
  attach installs: p_load p_load_gh shelf groundhog.library pkg_attach pkg_attach2
  attach: library libraries easypackages::packages lib_attach
  attach named: tar_option_set
  require: require
  require asks: requireNamespace
  require loads: loadNamespace
  install: >-
    install.packages BiocManager::install biocLite install_cran install_bioc install_github install_gitlab
    install_bitbucket pkg_install pak renv::install p_install install
  install versioned: install_version
  command words=renv::restore: renv::restore packrat::restore
  command words=install_deps: install_deps install_local install_dev_deps local_install_deps local_install
  read_table sep=comma: read.csv
  read_table sep=semicolon: read.csv2
  read_table sep=tab: read.delim read.delim2
  read_table: read.table
  read: >-
    read.fwf read.dcf readLines readRDS scan dget
    read_csv read_csv2 read_tsv read_delim read_table read_table2 read_fwf read_lines read_file read_rds
    vroom read_excel read_xlsx read_xls read.xlsx read.xlsx2 loadWorkbook excel_sheets read_ods
    read_dta read_sav read_sas read_stata read_spss read.dta read.dta13 read.spss read.dbf read.arff
    read_parquet read_feather read_fst read.fst qread rio::import
    readMM readMat npyLoad h5read nc_open Read10X Read10X_h5 read10xCounts read_h5ad readH5AD LoadH5Seurat
    st_read read_sf read.tree read.nexus read.dna read.fasta read.FASTA readDNAStringSet readAAStringSet
    read.vcfR import_biom read.gmt readPNG readJPEG readTIFF image_read spss.get stan_model cmdstan_model
    jags.model tar_file
  read_or_command: fread
  load: load sourceCpp lazyLoad
  write: >-
    pdf png jpeg tiff bmp svg postscript cairo_pdf cairo_ps svglite CairoPDF CairoPNG agg_png sink
    save.image save_plot file.create
  write 1: >-
    write.csv write.csv2 write.table saveRDS dput write_csv write_csv2 write_tsv write_delim
    write_excel_csv write_lines write_file write_rds fwrite vroom_write write.xlsx write_xlsx saveWorkbook
    write_dta write_sav write.dta write_parquet write_feather write_fst qsave write_json write_yaml writeMM
    h5write st_write write_sf writeRaster write.tree writeXStringSet saveWidget gtsave rio::export
  write named: save capture.output pheatmap ggexport write.nexus
  write_text 1: write writeLines
  write_text named: cat
  save_plot: ggsave
  connection: file gzfile bzfile xzfile
  mkdir parents=recursive: dir.create
  mkdir: dir_create
  move: setwd
  source: source sys.source knit_child source_url debugSource
  source moves: rmarkdown::render render knit quarto_render tar_render tar_quarto
  source_folder: tar_source sourceDirectory
  pipeline: tar_make tar_make_future tar_make_clustermq
  run: source_python py_run_file
  remove: file.remove unlink file_delete
  list_scripts: list.files dir
  list_scripts full: dir_ls
  list: list.dirs
  list pattern: Sys.glob
  check: file.exists dir.exists file_exists dir_exists
  check last: file_test
  copy inferred: file.copy file.rename file_copy file_move file.symlink
  unpack named: unzip untar
  source_encoding: <non-ASCII>
  decompress: gunzip
  download: download.file curl_download multi_download downloader::download
  request: GET getURL getBinaryURL curl_fetch_memory request
  request only_urls: read_html url
  fetch anywhere: >-
    getGEO getGEOSuppFiles GDCdownload osf_download drive_download download_zenodo pb_download
    occ_download_get worldclim_global getSRAfile save_object
  fetch: >-
    getBM ExperimentHub AnnotationHub get_dataframe_by_name get_dataframe_by_doi read_sheet occ_search
    entrez_fetch InstallData get_acs get_decennial WDI get_eurostat tt_load
  shell: system shell pipe
  program: system2
  seed: set.seed with_seed local_seed clusterSetRNGStream registerDoRNG dqset.seed set_random_seed torch_manual_seed
  draw: >-
    rnorm runif rbinom rpois rexp rgamma rbeta rchisq rt rf rlnorm rlogis rweibull rcauchy rgeom rhyper
    rnbinom rmultinom rWishart mvrnorm rmvnorm rdirichlet rtruncnorm sample sample.int sample_n sample_frac
    slice_sample simulate arima.sim kmeans clara randomForest ranger cforest gbm cv.glmnet xgb.cv nnet
    neuralnet createDataPartition createFolds initial_split vfold_cv bootstraps sample.split boot Rtsne tsne
    uwot::umap metaMDS adonis adonis2 anosim mantel rrarefy rarefy_even_depth mice missForest Boruta fgsea
    brm stan_glm stan_glmer MCMCglmm cluster_louvain cluster_leiden sample_gnp erdos.renyi.game
  stan: stan
  test: test_that expect_equal expect_identical expect_true expect_false expect_error checkEquals checkTrue
  options: OptionParser ArgumentParser arg_parser docopt getopt
  option: make_option add_option add_argument $add_argument
  parse_options: parse_args $parse_args
  settings: read_json read_yaml yaml.load_file
  settings or_text: fromJSON
  arguments: commandArgs
  variable: Sys.getenv
  gpu asks: cuda_is_available
  gpu: gpuMatrix vclMatrix mx.gpu
  stop: stop abort cli_abort
  quit: quit q
  fault kind=dialog: >-
    file.choose choose.files choose.dir tk_choose.dir tk_choose.files menu select.list View fix
  fault kind=debugger: recover
  ide gives=context: getActiveDocumentContext getSourceEditorContext
  ide gives=file: documentPath
  ide gives=project: getActiveProject
  ide: >-
    selectFile selectDirectory askForPassword askForSecret restartSession navigateToFile showPrompt
    showDialog showQuestion sendToConsole jobRunScript versionInfo RStudio.Version .rs.restartR openProject
  unattended: interactive isAvailable hasFun
  own_file: this.path
  own_folder: this.dir
  project: here
  working_folder: getwd
  knit_options: opts_knit$set
  chunk_end: <chunk-end>
  map: lapply sapply vapply mclapply map walk map_dfr map_df future_map pblapply future_lapply
  map 1: Map mapply
  call: do.call
  vector: c
  named_list: list
  join: file.path fs::path
  paste separator=blank: paste
  paste: paste0 str_c
  format: sprintf
  template: glue str_glue
  same: normalizePath path.expand as.character unique invisible unlist setdiff suppressWarnings suppressMessages
  range: ":"
  positions: seq_along
  length: length
  among: "%in%"
  parent: dirname
  basename: basename
  define: assign delayedAssign setGeneric makeActiveBinding
  data_sets: data
  exists: exists
  clear: <clear>
  # These define names that cannot be told from the code.
  defines_objects: >-
    attach list2env tar_load tar_load_everything loadd getSymbols cppFunction lazyload_cache attach.all
    attach.jags attach.bugs %<-% %->% %=% %<<-% source_data Load restore.session
  defines_anything: >-
    eval evalq eval.parent load_all import::from import::here box::use use load.project read_chunk
    environment<- sourceTo source_gist attachNamespace

# They take the names of packages or data sets without quotes.
bare_names: library require p_load p_load_gh shelf data groundhog.library

# They evaluate all their arguments in the ordinary way, and touch no file.
plain_functions: >-
  c list cbind rbind data.frame matrix array paste paste0 sprintf print message warning format round signif
  mean median sd var cor cov sum prod min max range abs sqrt exp log log2 log10 floor ceiling cumsum diff
  length nrow ncol dim names colnames rownames dimnames levels nlevels factor as.factor as.numeric as.integer
  as.character as.logical as.matrix as.vector as.data.frame as.Date as.list is.na is.null ifelse which
  which.max which.min any all table prop.table rep seq seq_len seq_along sort order rev unique duplicated
  match setdiff union intersect head tail str t apply lapply sapply vapply tapply mapply rowMeans colMeans
  rowSums colSums scale quantile unlist grep grepl sub gsub substr substring strsplit nchar tolower toupper
  trimws file.path dirname basename invisible suppressWarnings suppressMessages system.time stopifnot
  suppressPackageStartupMessages numeric character vector identical class cat merge setwd anova AIC BIC
  rnorm runif sample set.seed do.call local na.omit complete.cases

# Their arguments are code for later, or names.
quoting_functions: >-
  quote bquote expression substitute alist rm remove help example demo detach missing save curve vignette
  formula Quote ? ~

# Names that R's front ends and workflow tools define, and those that R has only on Windows or macOS.
supplied_names: >-
  snakemake params .Last.value .Random.seed .Platform .Machine .Options argv .GlobalEnv
  windows win.graph win.metafile windowsFonts windowsFont shell shell.exec choose.files choose.dir
  winProgressBar setWinProgressBar readClipboard writeClipboard RStudio.Version .rs.restartR bringToTop quartz quartzFonts
