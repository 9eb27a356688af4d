# What MATLAB's and Octave's functions do. The layout is that of r.yaml.

path_keywords: ""
seed_keywords: ""
clocks: clock now cputime tic
roles:
  read 0: >-
    load readtable readmatrix readcell readtimetable readlines csvread dlmread xlsread textread importdata
    fileread imread audioread h5read ncread niftiread dicomread fastaread parquetread VideoReader
  write 0: save csvwrite dlmwrite xlswrite audiowrite h5create VideoWriter
  write 1: writetable writematrix writecell writetimetable saveas exportgraphics
  write last: savefig
  open 0: fopen
  mkdir last: mkdir
  chdir 0: cd chdir
  run 0: run
  list 0: dir
  check 0: exist isfile isfolder isdir
  copy: copyfile movefile
  unpack: unzip untar gunzip
  download: urlwrite
  download_to: websave
  request: webread urlread
  shell: system unix dos !
  seed: rng setGlobalStream
  generator: RandStream
  draw: >-
    rand randn randi randperm randsample datasample random normrnd unifrnd mvnrnd poissrnd binornd exprnd
    gamrnd betarnd lognrnd sprand sprandn lhsdesign kmeans tsne cvpartition crossvalind bootstrp bootci
    TreeBagger trainNetwork awgn
  test: >-
    functiontests verifyEqual verifyTrue verifyFalse verifyError verifySize verifyLessThan verifyThat
    assertEqual assertTrue assertElementsAlmostEqual
  dialog: uigetfile uigetdir uiputfile inputdlg
  gpu: gpuArray gpuDevice
  vector: "{}"
  join: fullfile
  concatenate: "[] strcat append +"
  format: sprintf
  same: num2str int2str char string
  range: ":"
  parent: fileparts
  working_folder: pwd
  own_file: mfilename
  separator: filesep
