# What R's functions do. Under `roles`, each role lists its functions; a number after the role is the
# position of the argument that matters, and `named` means that only a keyword can give it.

path_keywords: file filename path con description dsn xlsxFile input data.dir filepath file.name paths sink
# Keywords that fill the first position, so that a path given without a keyword moves up.
object_keywords: x object obj data text
seed_keywords: seed seed.use random_state random.seed rng_seed rngseed iseed set.seed
clocks: Sys.time Sys.Date Sys.getpid proc.time
roles:
  import: library p_load p_load_gh shelf
  require: require requireNamespace loadNamespace
  install: >-
    install.packages BiocManager::install biocLite install_cran install_bioc install_github install_gitlab
    install_bitbucket install_version pkg_install pak renv::install p_install install
  restore: renv::restore packrat::restore
  install_project: install_deps install_local install_dev_deps local_install_deps local_install
  read 0: >-
    read.csv read.csv2 read.table read.delim read.delim2 read.fwf read.dcf readLines readRDS load scan dget
    read_csv read_csv2 read_tsv read_delim read_table read_table2 read_fwf read_lines read_file read_rds
    fread vroom read_excel read_xlsx read_xls read.xlsx read.xlsx2 loadWorkbook excel_sheets read_ods
    read_dta read_sav read_sas read_stata read_spss read.dta read.dta13 read.spss read.dbf read.arff
    read_parquet read_feather read_fst read.fst qread read_json read_yaml yaml.load_file rio::import
    readMM readMat npyLoad h5read nc_open Read10X Read10X_h5 read10xCounts read_h5ad readH5AD LoadH5Seurat
    st_read read_sf read.tree read.nexus read.dna read.fasta read.FASTA readDNAStringSet readAAStringSet
    read.vcfR import_biom read.gmt readPNG readJPEG readTIFF image_read
  write 0: >-
    ggsave pdf png jpeg tiff bmp svg postscript cairo_pdf cairo_ps svglite CairoPDF CairoPNG agg_png sink
    save.image save_plot file.create
  write 1: >-
    write.csv write.csv2 write.table write writeLines saveRDS dput write_csv write_csv2 write_tsv write_delim
    write_excel_csv write_lines write_file write_rds fwrite vroom_write write.xlsx write_xlsx saveWorkbook
    write_dta write_sav write.dta write_parquet write_feather write_fst qsave write_json write_yaml writeMM
    h5write st_write write_sf writeRaster write.tree writeXStringSet saveWidget gtsave rio::export
  write named: save cat capture.output pheatmap ggexport write.nexus
  open 0: file gzfile bzfile xzfile
  mkdir 0: dir.create dir_create
  chdir 0: setwd
  run 0: source sys.source rmarkdown::render knit quarto_render source_python py_run_file
  remove 0: file.remove unlink file_delete
  list 0: list.files list.dirs dir dir_ls Sys.glob
  check 0: file.exists dir.exists file_exists dir_exists file_test
  copy: file.copy file.rename file_copy file_move file.symlink
  unpack: unzip untar gunzip
  download: download.file curl_download multi_download downloader::download
  request: GET getURL getBinaryURL curl_fetch_memory fromJSON request url
  fetch: >-
    getGEO getGEOSuppFiles GDCdownload getBM ExperimentHub AnnotationHub osf_download drive_download
    download_zenodo get_dataframe_by_name get_dataframe_by_doi pb_download read_sheet occ_download_get
    occ_search entrez_fetch InstallData get_acs get_decennial WDI getSymbols get_eurostat worldclim_global
    getSRAfile save_object tt_load
  shell: system shell pipe
  program: system2
  seed: set.seed with_seed local_seed clusterSetRNGStream registerDoRNG dqset.seed set_random_seed torch_manual_seed
  draw: >-
    rnorm runif rbinom rpois rexp rgamma rbeta rchisq rt rf rlnorm rlogis rweibull rcauchy rgeom rhyper
    rnbinom rmultinom rWishart mvrnorm rmvnorm rdirichlet rtruncnorm sample sample.int sample_n sample_frac
    slice_sample simulate arima.sim kmeans clara randomForest ranger cforest gbm cv.glmnet xgb.cv nnet
    neuralnet createDataPartition createFolds initial_split vfold_cv bootstraps sample.split boot Rtsne tsne
    uwot::umap metaMDS adonis adonis2 anosim mantel rrarefy rarefy_even_depth mice missForest Boruta fgsea
    brm stan stan_glm stan_glmer MCMCglmm cluster_louvain cluster_leiden sample_gnp erdos.renyi.game
  test: test_that expect_equal expect_identical expect_true expect_false expect_error checkEquals checkTrue
  options: commandArgs OptionParser make_option ArgumentParser arg_parser docopt getopt
  gpu: cuda_is_available gpuMatrix vclMatrix mx.gpu
  attempt: try tryCatch
  lazy: switch quote bquote expression substitute on.exit reactive observe observeEvent
  stop: stop quit q abort
  dialog: file.choose choose.files choose.dir tk_choose.dir tk_choose.files selectFile selectDirectory
  own_file: getActiveDocumentContext getSourceEditorContext this.path
  own_folder: this.dir
  map: lapply sapply vapply mclapply map walk map_dfr map_df future_map
  vector: c list
  join: file.path fs::path
  paste: paste
  concatenate: paste0 str_c
  format: sprintf
  template: glue str_glue
  # "[!" is a vector without some items, as in packages[!installed].
  same: >-
    [! $path normalizePath path.expand as.character unique invisible unlist return setdiff
  range: ":"
  parent: dirname
  project: here
  working_folder: getwd
  knit_options: opts_knit$set
