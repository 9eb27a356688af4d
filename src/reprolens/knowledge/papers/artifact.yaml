# What counts as code when an artifact settles a paper's criteria: any language, read by reprolens or not.
lists:
  source_suffixes: >-
    py ipynb pyx r rmd qmd jl m mlx sh bash c cc cpp cxx h hpp cu java scala kt go rs js ts lua f f90 f95 for
    do ado sas sps stan hs ml cs swift rb pl clj lisp nf smk wl nb v lean sol
  # A link in a paper is fetched only from these, and from hosts that the user names.
  repository_hosts: >-
    github.com gitlab.com bitbucket.org codeberg.org gitee.com anonymous.4open.science zenodo.org doi.org
    dx.doi.org osf.io figshare.com datadryad.org dataverse.harvard.edu archive.softwareheritage.org
  # Where other people's stock models are downloaded from.
  stock_hosts: >-
    download.pytorch.org storage.googleapis.com/tensorflow storage.googleapis.com/keras-applications
    download.tensorflow.org dl.fbaipublicfiles.com openaipublic.azureedge.net download.openmmlab.com
    data.lip6.fr/cadene tfhub.dev s3.amazonaws.com/models.huggingface.co s3.amazonaws.com/pytorch
    github.com/fchollet/ github.com/keras-team/ github.com/rwightman/ github.com/huggingface/
    github.com/ultralytics/ github.com/pytorch/ github.com/onnx/ pjreddie.com dl.caffe.berkeleyvision.org
    huggingface.co/google huggingface.co/facebook huggingface.co/openai huggingface.co/meta-llama
    huggingface.co/microsoft huggingface.co/timm huggingface.co/bert- huggingface.co/sentence-transformers
  packaging: setup.py conftest.py conf.py install.sh setup.sh install.R
  document_suffixes: md rst pdf doc docx rtf odt html tex yml yaml toml cfg
