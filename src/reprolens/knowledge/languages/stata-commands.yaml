# The commands that come with Stata, up to release 19. Any start of one of these names is taken for it.
official: >-
  about acprplot adjust adopath adoupdate alpha ameans anovadef aorder append archlm areg arfima args arima
  asclogit asmixlogit asmprobit asroprobit assertnested avplots bayesfcast bayesgraph bayesirf bayesmh
  bayespredict bayesreps bayesselect bayesstats bayestest bayesvarstable bcskew0 betareg bgodfrey binreg
  biplot biprobit bitesti bitowt blogit bmacoefsample bmagraph bmapredict bmaregress bmastats bmemsize
  bootsamp bootstrap boxcox bprobit break brier browse brrstat bsample bsqreg bstat bstrap bysort cabiplot
  camat candisc canon caprojection capture categraph cchart cci cd centile cfprobit cfregress changeeol char
  chdir checkdlgfiles checkestimationsample checkhlpfiles checksum chelp churdle cii ciwidth classutil clear
  clist clogitp cloglog clonevar clslistarray clustermat cmchoiceset cmclogit cmdlog cmmixlogit cmmprobit
  cmrologit cmroprobit cmsample cmset cmsummarize cmtab cmxtmixlogit cnreg cnsreg codebook coefpath collaps4
  collapse collect compare compress confirm conren constraint continue contract contrast copyright
  copysource corc corr2data correlate corrgram count coxbase coxhaz coxvar cpoisson cprplot crc creturn
  cross cscript csi ctset cttost cumsp cumul cusum cutil cvplot cwf dataex datasignature datetof dbeta
  decode deff demandsys describe destring dfactor dfbeta dfgls dfuller didregress dirstats discard discrim
  display docx2pdf doedit dotplot dprobit drawnorm drop dsgenl dslogit dspoisson dsregress dstdize dtable
  duplicates durbina dwstat dydx dyndoc dyntext edit egen eintreg eivreg elasticnet else emdef encode end
  eoprobit eprobit eq erase ereghet eregress ereturn error esizei estat estimates etable eteffects etodow
  etof etomdy etpoisson etregress exit exlogistic expandcl expoisson export factormat fcast fdadescribe
  fdasave fdause filefilter fillin findfile findit fit flist fmm foreach forecast format forvalues fpredict
  fracgen fracplot fracpoly fracpred fracreg fralias frames frget frlink frontier frunalias ftodate ftoe
  ftomdy ftowdate fvexpand fvrevar fvset fvunab gammahet generate genrank genstd genvmean getmata gettoken
  gladder glmpred global glogit gmeans gmm gnbreg gompertzhet gphdot gphpen gphprint gprefs gprobit gr7
  gr_edit graph7 grebar greigen grmap grmeanby gsbounds gsdesign gsem gsort gwood h2oml hadimvo hareg
  hausman haver hdidregress heckman heckoprobit heckpoisson heckprobit help hereg hetoprobit hetprob
  hetregress hettest hexdump hilite histogram hlogit hlu hmeans hotelling hprobit hreg hsearch html2docx icc
  icd10cm icd10pcs icd9p if iis import impute imtest inbase include infile infix input insheet insobs inspect integ
  inten intreg ipolate iqreg irfm iri irtgraph isid istdize ivfprobit ivlpirf ivpoisson ivprobit ivqregress
  ivregress ivsvar ivtobit jackknife jacknife javacall jdbc jknife jkstat joinby kalarma1 kapmeier kappa
  kapwgt kdensity keep ksmirnov ktau kwallis labelbook ladder lassocoef lassogof lassoinfo lassoknots
  lassoselect levelsof leverage lfit lincom line linktest list llogistichet lnormalhet lnskew0 loadingplot
  local logistic logit loglogs logrank loneway lookfor lookup lowess lpirf lpoly lpredict lrecomp lroc
  lrtest lsens lstat ltable ltriang lvr2plot macro makecns makespline manovatest mantel marginsplot markdown
  markin markout marksample matalabel matcell matcproc matlist matname matrix matstrik mcaplot mcaprojection
  mcci mdsconfig mdslong mdsmat mdsshepard mdytoe mdytof means mecloglog median mediate meglm meintreg
  melogit memory memsize menbreg menl meologit meoprobit mepoisson meprobit meqparse meqrlogit meqrpoisson
  merge mestreg meta metobit mfp mfx mgarch mhelp mhodds minbound misstable mixed mkassert mkdir mkf mkmat
  mkspline mleval mlexp mlmatbysum mlmatsum mlmodel mlogit mlopts mlsum mlvecsum more move mprobit mswitch
  mvdecode mvencode mvreg mvtest nbreg nestreg netio newey news nlcom nlexp2a nlexp3 nlgom3 nlgom4 nlinit
  nllog3 nllog4 nlogitgen nlogittree nlpred nlsur nobreak noisily notes npgraph npregress nptrend numlabel
  numlist odbc ologitp oneway oprobitp order orthog orthpoly outfile outsheet ovtest pac palette parse pause
  pcamat pchart pchi pcorr pctile pentium pergram permute personal pkcollapse pkcross pkequiv pkexamine
  pkshape pksumm plot plugin pnorm poisgof poisson poivregress pologit popoisson poregress postclose
  postfile postutil power pperron prais predictnl preserve print probit procoverlay procrustes profiler
  program proportion prtesti psdensity putdocx putexcel putmata putpdf pwcompare pwcorr pwd pwf pwmean
  python qbys qchi qladder qnorm qqplot qreg quadchk quantile query quietly range ranksum ratio rchart rcof
  recast recode reg3 regdw regress remap rename renpfix repeat replace report reri reshape restore return
  rmdir robvar roccomp rocfit rocgold rocplot rocregplot roctab rolling rologit rotatemat rreg runtest
  rvfplot rvpplot safesum sample sampsi savedresults saveold scalar scatteri scobit scoreplot screeplot
  sdtesti search sem separate seperate serrbar serset set sfrancia shell shewhart signestimationsample
  signrank signtest simulate sktest sleep slogit smooth snapshot snapspan sortpreserve spbalance spcompress
  spdistance spearman spgenerate spikeplot spikeplt spivregress splitsample spmatrix spregress spset
  spshape2dta spxtregress sqreg sqrtlasso sreturn ssc ssd sspace stack statsby stbase stci stcoxkm stcrreg
  stcstat stcurve stdescribe stem stepwise stereg stfill stgen stintcox stintphplot stintreg stir stjoin
  stmc stmgintcox stmh stphplot stphtest stpower stptime strate streg streset stset stsplit stsum stteffects
  sttocc sttoct stvary stweib suest summarize sunflower sureg survcurv survsum svar svmat svydescribe svygen
  svygnbreg svyheckman svyheckprob svyintreg svyintrg svyivreg svylc svylogit svymarkout svymean svymlogit
  svynbreg svyologit svyoprobit svyopts svypoisson svyprobit svyprobt svyprop svyratio svyregress svyset
  svytab svytest svytotal swcnreg swcox swereg swilk swlogis swlogit swologit swoprbt swpois swprobit swqreg
  swtobit swweib symmetry symmi symplot syntax sysdescribe sysdir sysuse szroeter tab1 tab2 tabdisp tabi
  table tabodds tabstat tabulate tebalance teffects telasso tempfile tempname tempvar teoverlap testnl
  testparm teststd tetrachoric threshold timer tis tnbreg tobit tokenize tostring total tpoisson translate
  translator transmap treatreg trim truncreg tsappend tset tsfill tsfilter tsline tsreport tsrevar tsrline
  tsset tssmooth tsunab ttesti tutorial twoway typeof ucm unabbrev unabcmd unicode unzipfile update uselabel
  varbasic varclassify varfcast vargranger varirf varlist varlmar varmanage varnorm varsoc varstable varwle
  vce veclmar vecnorm vecrank vecstable verinst version viewsource vif vl vwls wdatetof webdescribe webseek
  webuse weibullhet whelp which while wilcoxon wildbootstrap window winexec wntestb wntestq xchart xcorr xi
  xmlsave xmluse xpoivregress xpologit xpopoisson xporegress xpose xshell xtabond xtcloglog xtcointtest
  xtcorr xtdata xtdescribe xtdidregress xtdpdsys xteintreg xteoprobit xteprobit xteregress xtfrontier xtgee
  xtgls xthausman xthdidregress xtheckman xthtaylor xtile xtintreg xtivreg xtline xtlogit xtmelogit
  xtmepoisson xtmixed xtmlogit xtnbreg xtologit xtoprobit xtpcse xtpoisson xtpred xtprobit xtrchh xtregar
  xtset xtstreg xtsum xttab xttest0 xttobit xttrans xtunitroot xtvar yx zinb ziologit zioprobit zipfile
  ztesti ztnb ztp

# User-written packages whose command bears their name.
user_written: >-
  aaplot abar acreg actest addplot asdoc asgen asreg asrol astile avar bacondecomp balancetable
  betterbar bgshade bicdrop1 binscatter binscatter2 binscatterhist boottest byhist carryforward catplot
  cdfplot center cgmreg cgmwildboot charlist cibar ciplot clustse cmogram cmp coefplot collin
  combomarginsplot confirmdir conindex copydesc corrtable corrtex csdid2 ddml descsave did2s did_imputation
  did_multiplegt_dyn diff distinct distplot dmout drdid dropmiss dsconcat ebalance eclplot elabel entropyetc
  ereplace erepost esplot estwrite event_plot eventdd eventstudy2 eventstudyinteract eventstudyweights
  fastreshape fastxtile felsdvreg filelist findname fitstat fmlogit fre freduse fs fsum geo2xy geodist
  geoinpoly geonear geoplot glcurve gllamm gologit2 grc1leg grc1leg2 groups grqreg grstyle hdfe honestdid
  hprescott ice ineqdecgini inequal7 ingap insheetjson ivhettest ivpois ivreg2h ivreg2hdfe ivreghdfe jwdid
  keeporder khb kmatch labellist leebounds lgraph lincomest listcoef listtex logout lpdensity lpdid mahapick
  margeff mat2txt matsave mdesc medeff metabias metafunnel metaninf metareg metatrim mfx2 mhtexp mhtreg
  mif2dta mipolate missings mixlogit mkcorr mmerge mmqreg moss mrtab multproc mvsumm nearmrg nnmatch oaxaca
  omodel orth_out outreg2 outtable overid parallel plausexog poi2hdfe polychoric povdeco ppml ppml_panel_sg
  ppmlhdfe prodest psacalc pscore pvar pystacked qqvalue qreg2 qregpd randcmd randomize randtreat rangejoin
  rangerun rangestat ranktest rbounds rd reclink reclink2 reg2docx reg2hdfe reghdfejl regife regxfe renames
  renvars retrodesign ritest robreg rscript rsource runby rwolf rwolf2 savesome scul sdecode sdid sencode
  sensemakr shp2dta sortobs spatgsa spatreg spatwmat splitvallabels spmap stackedev stata2mplus statastates statplot
  strdist strgroup stripplot sum2docx sumdist sumhdfe sumup sutex svmat2 svret swindex sxpose synth synth2
  table1 table1_mc tabout tabstatmat texsave tknz tsegen tsspell tuples twowayfeweights unique univar
  usespss valuesof vincenty violinplot vioplot wbopendata weakiv weakivtest wid winsor winsor2 wyoung xfill
  xls2dta xml_tab xsmle xtabond2 xtbalance xtbreak xtcd xtcd2 xtcsd xtdcce2 xtdpdgmm xtevent xtfisher
  xtivreg2 xtlsdvc xtoverid xtpmg xtpqml xtqreg xtscc xtserial xttest2 xttest3 xtwest zandrews zscore
  zscore06

# User-written packages with further commands.
packages:
  binsreg: binstest binslogit binsprobit binsqreg binsregselect binspwc
  cem: imb
  csdid: csdid_estat csdid_plot csdid_stats
  did_multiplegt: did_multiplegt_old
  estout: esttab eststo estadd estpost
  texdoc: tex
  a2reg: a2group
  ftools: fcollapse fegen fisid flevelsof fmerge fsort join
  gtools: >-
    gcollapse gcontract gdistinct gduplicates gegen gisid glevelsof gquantiles greshape gstats gtop
    gtoplevelsof gunique fasterxtile hashsort gregress
  heatplot: hexplot
  iefieldkit: iecodebook iecompdup ieduplicates ietestform
  ietoolkit: >-
    iebaltab ieboilstart ieddtab iedropone iefolder iegitaddmd iegraph iekdensity iematch iesave ieboilsave
  ineqdeco: ineqdec0
  ivreg2: ivreg28 ivreg29 ivreg210
  kountry: kountryadd
  labutil: labmask labcd labcopy labdel labdtch labgen lablog labmap labnoeq labvalch labvalclone
  lassopack: lasso2 cvlasso rlasso lassologit
  listtab: listtab_vars listtab_rstyle
  maptile: maptile_install
  matchit: freqindex
  metan: forestplot admetan
  mvprobit: mvppred
  mylabels: myticks
  outreg: frmttable
  palettes: colorpalette symbolpalette linepalette
  parmest: parmby parmcip metaparm
  pdslasso: ivlasso
  psmatch2: pstest psgraph
  rddensity: rdbwdensity
  rdlocrand: rdrandinf rdwinselect rdsensitivity rdrbounds
  rdmulti: rdmc rdms rdmcplot
  rdrobust: rdbwselect rdplot
  reghdfe: estfe
  regsave: regsave_tbl
  rif: rifhdreg oaxaca_rif rifsureg
  synth_runner: effect_graphs pval_graphs single_treatment_graphs
  tab_chi: tabm tabsort tabchi chitest chitesti

# Packages with no command of their own name to look for.
libraries: moremata egenmore blindschemes schemepack colrspace require cleanplots

# Packages that are not on SSC, or that also come under another name, with the names that install them.
also_installed_as:
  estout: st0085 st0085_1 st0085_2
  ivreg2: st0030 st0030_1 st0030_2 st0030_3
  renvars: dm88 dm88_1
  dropmiss: dm89 dm89_1 dm89_2
  distinct: dm0042 dm0042_1 dm0042_2 dm0042_3
  svmat2: dm79
  xtserial: st0039
  pscore: st0026 st0026_1 st0026_2
  labutil: gr0034
  fitstat: spost13_ado spost9_ado
  listcoef: spost13_ado spost9_ado
  rdrobust: st0366 st0366_1
  xtabond2: st0159 st0159_1
