# Where research data is kept. A host stands for its subdomains too; a path after it narrows it.

# Archives that hold only data, and those that hold software and papers too.
data_archives: >-
  datadryad.org pangaea.de data.mendeley.com dataverse.harvard.edu dataverse.nl dataverse.no dataverse.org
  borealisdata.ca data.4tu.nl ieee-dataport.org icpsr.umich.edu openicpsr.org ukdataservice.ac.uk gigadb.org
  b2share.eudat.eu dans.knaw.nl datashare.ed.ac.uk researchdata.edu.au data.bris.ac.uk seanoe.org scidb.cn
  hydroshare.org edirepository.org knb.ecoinformatics.org arcticdata.io recherche.data.gouv.fr
  archive.materialscloud.org materialsdatafacility.org data.caltech.edu darus.uni-stuttgart.de edmond.mpg.de
  frdr-dfdr.ca sciencebase.gov hepdata.net databrary.org
archives: >-
  zenodo.org figshare.com osf.io hdl.handle.net purl.stanford.edu deepblue.lib.umich.edu escholarship.org
  research-collection.ethz.ch repository.cam.ac.uk radar-service.eu gin.g-node.org doi.gin.g-node.org
# A host whose first label is one of these is a data archive.
archive_labels: dataverse researchdata datashare datarepository
# A host with one of these labels serves packages.
package_labels: pypi anaconda
data_dois: >-
  10.5061 10.7910 10.1594 10.17632 10.4121 10.21227 10.3886 10.5255 10.5524 10.23728 10.17026 10.7488 10.17882
  10.11922 10.57760 10.4211 10.6073 10.5063 10.18739 10.57745 10.15454 10.24435 10.18126 10.22002 10.18419
  10.34894 10.18710 10.5683 10.5066 10.17182 10.18112 10.13026 10.7937 10.7303 10.48324 10.6019 10.15468 10.24381
  10.5067 10.3334 10.5285 10.25921 10.7289 10.24432 10.6080 10.25493 10.18738 10.15139 10.11588 10.5880 10.26050
archive_dois: 10.5281 10.6084 10.17605 10.25452 10.12751 10.3929 10.17863 10.25378 10.15131 10.1184 10.26180
# Journals and preprint servers. Another DOI is an archive's where a sentence says that it leads to the data.
paper_dois: >-
  10.1001 10.1002 10.1007 10.1016 10.1017 10.1021 10.1029 10.1038 10.1039 10.1051 10.1056 10.1063 10.1073 10.1074
  10.1080 10.1083 10.1088 10.1089 10.1091 10.1093 10.1097 10.1098 10.1099 10.1101 10.1103 10.1105 10.1107 10.1109
  10.1111 10.1117 10.1126 10.1128 10.1136 10.1137 10.1145 10.1146 10.1148 10.1152 10.1158 10.1161 10.1162 10.1172
  10.1175 10.1177 10.1182 10.1186 10.1214 10.1242 10.1261 10.1364 10.1371 10.1523 10.1534 10.2139 10.2196 10.3389
  10.3390 10.3847 10.4049 10.5194 10.5555 10.7554 10.7717 10.12688 10.15252 10.18637 10.18653 10.21105 10.21203
  10.26434 10.26508 10.31219 10.31234 10.48550

# Domain databases and data hubs, at addresses that lead to data.
datasets: >-
  ncbi.nlm.nih.gov/geo ncbi.nlm.nih.gov/sra ncbi.nlm.nih.gov/bioproject ncbi.nlm.nih.gov/biosample
  ncbi.nlm.nih.gov/nuccore ncbi.nlm.nih.gov/assembly ncbi.nlm.nih.gov/gap ncbi.nlm.nih.gov/projects/gap
  ncbi.nlm.nih.gov/datasets ncbi.nlm.nih.gov/traces ftp.ncbi.nlm.nih.gov ftp.ncbi.nih.gov ebi.ac.uk/ena
  ebi.ac.uk/arrayexpress ebi.ac.uk/biostudies ebi.ac.uk/pride ebi.ac.uk/metabolights ebi.ac.uk/empiar
  ftp.ebi.ac.uk ftp.sra.ebi.ac.uk ftp.ensembl.org ega-archive.org huggingface.co/datasets hf.co/datasets
  kaggle.com/datasets kaggle.com/c kaggle.com/competitions openml.org/d archive.ics.uci.edu openneuro.org/datasets
  dandiarchive.org/dandiset physionet.org/content physionet.org/files hgdownload.soe.ucsc.edu hgdownload.cse.ucsc.edu
  files.rcsb.org rcsb.org/structure singlecell.broadinstitute.org cellxgene.cziscience.com/collections
  10xgenomics.com/datasets 10xgenomics.com/resources/datasets cf.10xgenomics.com/samples ftp.uniprot.org
  registry.opendata.aws opendata.cern.ch neurovault.org/collections crcns.org/data-sets data.gov data.gov.uk
  data.europa.eu data.worldbank.org snap.stanford.edu/data encodeproject.org/files encodeproject.org/experiments
# The same, at addresses that are as often those of a tool or of a home page.
databases: >-
  ncbi.nlm.nih.gov ebi.ac.uk ensembl.org uniprot.org rcsb.org wwpdb.org genome.ucsc.edu xenabrowser.net
  xenahubs.net gdc.cancer.gov cbioportal.org depmap.org gtexportal.org encodeproject.org gencodegenes.org
  synapse.org physionet.org mimic.mit.edu openneuro.org openfmri.org dandiarchive.org neurovault.org crcns.org
  humanconnectome.org brain-map.org nitrc.org neuromorpho.org ebrains.eu loni.usc.edu oasis-brains.org
  cancerimagingarchive.net grand-challenge.org ukbiobank.ac.uk gisaid.org nextstrain.org humancellatlas.org
  cellxgene.cziscience.com 10xgenomics.com proteomexchange.org massive.ucsd.edu metabolomicsworkbench.org
  string-db.org stringdb-static.org thebiogrid.org drugbank.com drugbank.ca kegg.jp genome.jp reactome.org
  geneontology.org obolibrary.org gsea-msigdb.org proteinatlas.org cancerrxgene.org sanger.ac.uk jgi.doe.gov
  ddbj.nig.ac.jp cncb.ac.cn cngb.org mg-rast.org qiita.ucsd.edu 4dnucleome.org idr.openmicroscopy.org
  internationalgenome.org gnomad.broadinstitute.org data.broadinstitute.org clue.io flybase.org wormbase.org
  yeastgenome.org arabidopsis.org gbif.org obis.org movebank.org neonscience.org worldclim.org
  materialsproject.org nomad-lab.eu oqmd.org crystallography.net ccdc.cam.ac.uk qcarchive.molssi.org
  moleculenet.org tdcommons.ai bindingdb.org zinc.docking.org earthdata.nasa.gov nasa.gov noaa.gov usgs.gov
  copernicus.eu ecmwf.int nsidc.org rda.ucar.edu ceda.ac.uk esgf-node.llnl.gov iris.edu geofabrik.de
  naturalearthdata.com archive.stsci.edu sdss.org esac.esa.int cds.unistra.fr gwosc.org gw-openscience.org
  kaggle.com openml.org huggingface.co image-net.org cocodataset.org cityscapes-dataset.com ogb.stanford.edu
  openslr.org ldc.upenn.edu grouplens.org commoncrawl.org dumps.wikimedia.org census.gov cdc.gov who.int
  ipums.org fred.stlouisfed.org ourworldindata.org oecd.org bls.gov data.world identifiers.org
# Papers on the sites of databases.
not_databases: >-
  pubmed.ncbi.nlm.nih.gov pmc.ncbi.nlm.nih.gov ncbi.nlm.nih.gov/pmc ncbi.nlm.nih.gov/pubmed ncbi.nlm.nih.gov/books
  blast.ncbi.nlm.nih.gov ftp.ncbi.nlm.nih.gov/blast/executables huggingface.co/docs huggingface.co/spaces
code_hosts: github.com githubusercontent.com gitlab.com bitbucket.org codeberg.org gitee.com git.io
# Papers, manuals, packages and services.
never: >-
  arxiv.org biorxiv.org medrxiv.org chemrxiv.org nature.com sciencedirect.com springer.com wiley.com oup.com
  plos.org cell.com science.org sciencemag.org pnas.org elifesciences.org frontiersin.org mdpi.com acs.org aps.org
  biomedcentral.com cshlp.org ieeexplore.ieee.org acm.org openreview.net mlr.press nips.cc neurips.cc
  aclanthology.org thecvf.com researchgate.net scholar.google.com joss.theoj.org tandfonline.com asm.org bmj.com
  readthedocs.io readthedocs.org wikipedia.org python.org conda.io pydata.org
  r-project.org bioconductor.org numpy.org scipy.org scikit-learn.org matplotlib.org pytorch.org jupyter.org
  mathworks.com docker.com mybinder.org colab.research.google.com nbviewer.org nbviewer.ipython.org shields.io
  creativecommons.org opensource.org gnu.org youtube.com youtu.be twitter.com stackoverflow.com w3.org
  localhost 127.0.0.1 orcid.org docs.github.com help.github.com git-lfs.github.com git-lfs.com dvc.org
  user-images.githubusercontent.com edamontology.org schema.org example.com example.org

# An accession of a domain database. Written as one pattern, since it is searched for in one pass.
accessions: >-
  G(?:SE|SM|DS)\d{3,9} [SED]R[APRSX]\d{6,9} PRJ[NED][A-Z]\d{3,9} SAM[NED][A-Z]?\d{6,10} E-[A-Z]{4}-\d{1,6}
  EGA[SD]\d{11} phs\d{6} PXD\d{6} MSV\d{9} MTBLS\d{1,6} EMPIAR-\d{5} EMD-\d{4,5} S-B[A-Z]{3}\d{1,6} syn\d{7,9}
  ENC(?:SR|FF)\d{3}[A-Z]{3} GC[AF]_\d{9} N[CZ]_\d{6} ds\d{6} [CH]RA\d{6} EPI_(?:ISL|SET)_\w{4,12} SCP\d{3,4}
  TCGA-[A-Z]{2,4}\b DANDI:\d{6} 4DN(?:ES|FI)\w{7} PDB(?:\s(?:ID|id|code|entry))?:?\s\d[A-Za-z][A-Za-z0-9]{2}

# A sentence presents an address as data where it speaks of data and of getting it.
data_nouns: >-
  reads fastq recordings measurements images sequences trajectories annotations counts matrices csv h5ad
  anndata spectra genomes structures
getting: >-
  download downloads downloaded downloading downloadable available availability deposited archived hosted stored
  found find obtain obtained get fetch fetched retrieve retrieved accessible uploaded located shared released
  accession source sources come_from comes_from came_from taken_from are_from is_from data_from dataset_from
  datasets_from data_at dataset_at are_at is_at are_on is_on are_in is_in are_here is_here data_here dataset_here
  provided_by provided_at provided_in published_at published_on be_accessed can_access kept_at lives_at live_at
depositing: available deposited archived hosted downloaded obtained
# In an address, these show a manual or a service.
manuals: docs doc documentation manual guide usersguide wiki issues reference readthedocs login oauth auth user
software: software code package packages library tool tools toolbox program install documentation docs tutorial format
papers: paper article publication manuscript preprint al cite described published
# Calls and programs that fetch from a database or data hub.
hub_clients: >-
  load_dataset fetch datasets openml kaggle prefetch fastq efetch entrez ncbi enadataget gdc synapse huggingface hf
  dandi openneuro getgeo geoparse tfds ascp tcgabiolinks gdcdownload cdsapi astroquery
archive_clients: zenodo osf dataverse figshare
