# What MATLAB's and Octave's functions do. The layout is described in flow/language.py.

clocks: clock now cputime tic
roles:
  read suffix=.mat: load
  read suffix=.xls,.xlsx,.xlsm,.xlsb,.csv: xlsread
  read suffix=.txt,.csv,.dat,.xlsx,.xls: readtable readmatrix readcell readtimetable
  read: >-
    readlines csvread dlmread textread importdata
    fileread imread audioread h5read ncread niftiread dicomread fastaread parquetread VideoReader
  write suffix=.mat: save
  write suffix=.xls: xlswrite
  write: csvwrite dlmwrite audiowrite h5create VideoWriter
  write 1: writetable writematrix writecell writetimetable saveas exportgraphics
  write last: savefig
  open: fopen
  mkdir last: mkdir
  chdir: cd chdir
  run suffix=.m: run
  list pattern: dir
  check: exist isfile isfolder isdir
  copy inferred: copyfile movefile
  unpack 1: unzip untar
  decompress: gunzip
  download: urlwrite
  download 1: websave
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
  fault kind=dialog: uigetfile uigetdir uiputfile inputdlg
  gpu: gpuArray gpuDevice
  stop: error
  length: length numel
  brackets: "[]"
  join: fullfile
  concatenate: strcat append
  format: sprintf
  same: num2str int2str char string
  range: ":"
  parent: fileparts
  working_folder: pwd
  own_file: mfilename
  separator: filesep
