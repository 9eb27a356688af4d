# Words for comparing a run's outputs, and for finding the claims of a paper.

# Before a number, these say that it is how long the program took.
timing: >-
  took taken takes elapsed runtime runtimes walltime wallclock cputime
# These do too, unless the line speaks of a measured quantity or the number is more than the run lasted.
timing_if_short: time times timing duration seconds secs sec real user sys
# Work that a program times: 'train_time' is a timing, and 'arrival_time' is not.
timed_work: >-
  run running execution exec training train fit fitting score test testing eval evaluation inference predict
  prediction compute computation computing calculation processing load loading solve solver solving wall clock cpu total epoch
  iteration step batch build compile setup mean avg average std s ms in
# Spans of time that are the research's own data.
measured_time: >-
  reaction response rt arrival waiting wait survival travel decay relaxation spike isi latency delay lag period
  tau t dt interval life lifetime halflife onset offset dwell residence fixation rise settling flight passage
  service sojourn event lap simulated constant window peak hitting mixing extinction doubling stimulus trial
# Counted per second, these are a program's speed.
throughput: >-
  it its iter iters iteration iterations step steps batch batches sample samples example examples image images img
  token tokens word words row rows line lines item items file files frame frames draw draws op ops b kb mb gb
  kib mib gib
# The last word of a key or heading whose value tells of the machine, and is no result.
machine: host hostname machine platform version versions commit sha pid user username cwd device python

picture_suffixes: png jpg jpeg gif tif tiff bmp webp svg pdf eps ps
delimited_suffixes: csv tsv tab
workbook_suffixes: xlsx xlsm xls ods
tree_suffixes: json jsonl ndjson yaml yml
markup_suffixes: tex md html htm
arrays_suffixes: npy npz mat
log_suffixes: log out rout stdout
text_suffixes: txt dat
compressed: gz bz2 xz zst
by_products: ipynb aux bbl blg toc lof lot fls fdb_latexmk bcf synctex o a so mod class lock rhistory cmake

# In the path of the article that an artifact ships, and of documents that are not it.
article: article paper manuscript report preprint submission submitted thesis
not_article: >-
  template templates original references papers literature related readme doc docs manual slides poster cover
  letter response rebuttal review reviews supplement supplementary appendix fig figs figure figures plots results
  output outputs test tests issue bug github

# A folder or file with one of these in its name holds what a run should give.
expected: >-
  expected expect reference references ref golden gold published precomputed saved provided shipped paper article
  manuscript report original orig codecheck
# With those, the folders that are passed over when a result is sought in another place.
neutral_folders: >-
  result results output outputs out figure figures fig figs plot plots table tables img images image code src
  scripts generated reproduced new

# The rest is for claims. Words are in the singular, and in the spelling that `synonyms` gives.
synonyms:
  accuracy: acc, accuracie, accurate
  auc: auroc, roc auc, auc roc, area under the curve, area under the roc curve
  rmse: root mean square error, root mean squared error
  mse: mean square error, mean squared error
  mae: mean absolute error
  r2: r squared, rsquared, r square, coefficient of determination
  f1: f1 score, f score, f measure, fscore
  error: err
  precision: prec
  perplexity: ppl
  correlation: corr, pearson, correlation coefficient
  coefficient: coef, coeff
  std: sd, stdev, standard deviation
  se: standard error, std err, stderr
  mean: avg, average, averaged
  validation: val, valid, dev
  train: training
  test: testing
  pvalue: p value, pval
  lr: learning rate
  probability: prob
metrics: >-
  accuracy auc auprc rmse mse mae mape r2 f1 error precision recall perplexity correlation loss bleu rouge psnr ssim
  fid iou miou dice map ndcg mrr wer ece nll likelihood sensitivity specificity kappa pvalue aic bic slope intercept
  reward regret speedup coefficient estimate estimated effect mean median std se variance score rate ratio odd
  probability entropy energy coverage bias distance similarity agreement performance improvement reduction
  efficiency yield exponent
# These name settings and descriptions as often as results.
weak_metrics: >-
  coefficient estimate estimated effect mean median std se variance score rate ratio odd probability entropy energy
  coverage bias distance similarity agreement performance improvement reduction efficiency yield exponent
settings: >-
  lr epoch batch seed dropout momentum decay threshold tolerance version year layer hyperparameter parameter param
  default size ram memory gpu cpu core iteration step split significance temperature regularization regularisation
  date id port resolution
about_settings: >-
  hyperparameter parameter configuration config setting setup requirement dependencie dependency version hardware
  option argument architecture notation installation changelog
choosing: set use used using chose chosen fixed select selected require default initialize initialized assume drawn
reporting: >-
  achieve achieved achieving obtain obtained reach reache reached yield get got give gave find found report result
  observe observed measured estimate estimated attain should print output is was were
# A number with one of these is someone else's, or only expected.
quoted: original orig paper reported published literature expected reference previous prior theirs sota authors target
joining: and or with on for in at after to by while using
filler: a an the of on in for with and to is was are at by as per from our ours we this that it be
# These do not tell one quantity from another.
generic: >-
  model method result value score final overall total test mean data set dataset proposed replication replicated
  reproduced reproduction rep re implementation repo repository work run metric best percent info
