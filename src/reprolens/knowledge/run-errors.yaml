# How errors show in what a run prints. Each entry is a regular expression, and its first group, if it has
# one, is the thing at fault.

network:
  - Temporary failure in name resolution
  - Name or service not known
  - Network is unreachable
  - nodename nor servname
  - "[Cc]ould ?n.t resolve (?:host|proxy)"
  - unable to resolve host
  - Failed to establish a new connection
  - Failed to resolve '
  - "\\b(?:URLError|ConnectionError|ConnectError|gaierror|LocalEntryNotFoundError|EndpointConnectionError)(?:: [^\\s#]|\\()"
  - Connection refused
  - URL fetch failure
  - cannot open (?:URL|the connection to 'https?:)
  - unable to access index for repository
  - "[Cc]ould(?:n.t| not) (?:connect to|reach)"
  - Error loading \w+. <urlopen error
  - No matching distribution found
  - dns error

# With a network error: what was being fetched was code.
fetching_code:
  - No matching distribution found
  - Could not fetch URL
  - "fatal: unable to access"
  - unable to access index for repository
  - Failed to install
  - CondaHTTPError
  - "://\\S{1,300}\\.(?:py|R|zip|tar\\.gz|whl)(?:\\?\\S{0,80})?$"

download:
  - "\\b(?:HTTPError|HTTP Error|SSLError|ReadTimeout|ConnectTimeout)\\b"

missing_module:
  - No module named '?([\w.]+)
  - cannot import name '?\w+'? from '([\w.]+)'
  - Missing optional dependency '([\w.-]+)'
  - accessor requires (\w+)
  - "`Import ([\\w.-]+)` failed"
  - there is no package called [‘'"]([\w.]+)
  - "^(?:ModuleNotFoundError|ImportError|DistributionNotFound|PackageNotFoundError|OptionalDependency\\w*):"

missing_data:
  - "(?:No such file or directory|Is a directory|Not a directory|Permission denied|Read-only file system): b?['\"](.+?)['\"]"
  - "cannot (?:access|stat) ['‘](.+?)['’]: No such file"
  - can't open file '(.+?)'. \[Errno 2\]
  - "can't cd to (.+)"
  - "cannot (?:open|create) (.+): (?:No such file|Directory nonexistent)"
  - File b?'?(.+?)'? does not exist
  - name = '(.+?)', errno = 2
  - cannot open (?:compressed )?file '(.+?)'
  - "^(?:FileNotFoundError|OSError|IOError): (.+) not found\\."
  - "'(.+?)' does not exist"
  - "([^\\s:']+)'?: No such file or directory"
  - No rule to make target '(.+?)', needed by
  - "^(?:FileNotFoundError|IsADirectoryError|NotADirectoryError|PermissionError|EmptyDataError|BadZipFile|UnpicklingError|UnidentifiedImageError):"
  - cannot open the connection
  - cannot change working directory
  - unable to open database file

missing_program:
  - "([\\w.+-]+): (?:command )?not found$"
  - "'([\\w-]+)' is not a (?:git|docker) command"
  - "(?:env|xargs|make(?:\\[\\d+\\])?): ['‘]?([\\w.+-]+)['’]?: No such file"
  - "failed to run command ['‘]([\\w.+-]+)['’]: No such file"
  - "time: cannot run ([\\w.+-]+): No such file"
  - "^(/usr/(?:local/)?bin/[\\w.+-]+): No such file"
  - command '(?:[^']*/)?(gcc|g\+\+|cc|c\+\+|[\w-]*-gcc|gfortran|swig|cmake)' failed. No such file
  - unable to execute '([^']+)'
  - "Failed to process string with tex because (\\w+)"
  - failed to execute \w*\(?'(dot)'
  - can.t find (Rust) compiler
  - "(lib[\\w+-]+\\.so[\\d.]*): cannot open shared object file"
  - "fatal error: (?!numpy/|Python|longintrepr)([\\w/.-]+\\.h): No such file"
  - (pg_config|mysql_config|gdal-config|pkg-config|Fortran compiler)\b.* (?:not found|not be found)

no_screen:
  - no display name and no \$DISPLAY
  - "[Cc]ould ?n.t connect to display"
  - cannot connect to X server
  - as 'headless' is currently running
  - unable to start (?:device|png\(\) device)

no_browser:
  - "^(?:BrowserFailedError|ChromeNotFoundError):"
  - Kaleido requires Google Chrome

no_gpu:
  - Found no NVIDIA driver
  - No CUDA GPUs are available
  - Torch not compiled with CUDA
  - torch\.cuda\.is_available\(\) is False
  - CUDA driver version is insufficient
  - "libcuda\\.so"
  - no CUDA-capable device
  - "CUDA (?:is )?(?:not available|unavailable)|[Nn]o (?:CUDA|GPU)s? (?:devices? )?(?:is |are )?(?:available|found|detected)"
  - "(?:requires?|needs?) (?:a |an NVIDIA |a CUDA )?(?:GPU|CUDA)"
  - GPU device not found
  - "[Cc]annot assign a device for operation"
  - "Unknown backend: '(?:gpu|cuda)'|Unable to initialize backend 'cuda'"
  - You requested gpu|No supported gpu backend found
  - "module 'torch._C' has no attribute '_cuda_"
  - without NCCL|have NCCL built in|ProcessGroupNCCL is only supported with GPUs
  - "^(?:cupy\\S*\\.)?(?:CUDARuntimeError|CudaSupportError|NVMLError\\w*)\\b"

no_keyboard:
  - "^EOFError: EOF when reading a line"
  - StdinNotImplementedError

needs_arguments:
  - "error: (?:the following arguments are required|too few arguments|one of the arguments)"
  - "Error: Missing (?:argument|option|command)"
  - "(?i)^\\W{0,4}(?:error\\W+)?(?:correct |example )?(?:usage|syntax|synopsis)\\s*(?::|$| is\\b)"
  - "(?i)^\\W{0,4}(?:error\\W+)?(?:please |you must |must )(?:provide|specify|supply|pass|give)\\b"
  - "(?i)\\b(?:missing|no|too few|not enough|wrong number of) (?:required |command.line |input )?(?:arguments?|parameters)\\b(?!:)"

memory:
  - "^\\w*MemoryError\\b"
  - cannot allocate vector of size
  - std::bad_alloc

process:
  - can.t start new thread
  - "(?:fork|BlockingIOError).*Resource temporarily unavailable"

disk:
  - No space left on device
  - File too large

# A build tool that found nothing to make.
up_to_date:
  - "^\\S*make(?:\\[\\d+\\])?: (?:Nothing to be done for|.* is up to date\\.$)"
  - "^Nothing to be done"
  - "^ninja: no work to do"
  - Data and pipelines are up to date
  - "skipped pipeline|skip pipeline"

# What a shell says of a command that it could not carry out. Its other remarks are no failures.
shell_fault:
  - not found|No such file|Permission denied|Is a directory|Not a directory|Directory nonexistent
  - can't cd|cannot (?:open|create|execute)|bad interpreter|ambiguous redirect|Exec format error
  - "[Ss]yntax error|[Bb]ad substitution|unbound variable|parameter not set|unexpected EOF|Illegal option"
  - "\\\\r|invalid option"

# The kinds below are matched against commands, with the folder of the program left off.

# Status 1 is an answer.
answers_by_status:
  - "^(?:[efz]?grep|rg|pgrep|pidof|diff|cmp|test|\\[|expr|which|whereis|false|git (?:diff|grep))(?: |$)"

# As a script's last command, it is the script's own test of its results.
compares:
  - "^(?:diff|cmp|test|\\[|false|git diff)(?: |$)"

# It tidies up, describes the machine or sets up an environment, which we have done in our own way. A step can
# do all its work though this fails; where it cannot, a later command fails too.
no_work:
  - "^(?:mkdir|rm|rmdir|unlink|chmod|chown|ls|tree|du|df|clear|reset|tput|stty|tty|kill|pkill|killall|sync)(?: |$)"
  - "^(?:nvidia-smi|lscpu|lspci|free|hostname|uname|lsb_release|ulimit|sysctl|open|xdg-open|pause|say|notify-send)(?: |$)"
  - "^\\S+ (?:--version|-V)$"
  - "^git (?:-C \\S+ )?(?:rev-parse|describe|log|status|branch|show|config)\\b"
  - "^(?:make|\\S*/make) clean$"
  - "^(?:module|ml|deactivate|workon|pyenv|spack load|scontrol)(?: |$)"
  - "^(?:source|\\.) +\\S*(?:activate|conda\\.sh|bashrc|profile)\\b"
  - "^(?:conda|mamba|micromamba) (?:activate|deactivate|init|shell|info|list|config|install|create|env)\\b"
  - "^(?:sudo )?(?:apt|apt-get|yum|dnf|brew) "
  - "^(?:pip3?|python[\\d.]* -m pip|uv pip) (?:-\\S+ )*(?:install|uninstall|show|freeze|list)\\b"
  - "^jupyter[ -](?:nbextension|labextension|serverextension|contrib)\\b"

# It tries commands to see whether they fail.
checks_its_commands:
  - "^(?:configure|config\\.status|libtool|autoreconf|autoconf|meson|ctest|cargo|pytest|py\\.test)(?: |$)"
  - "^cmake(?! --build)(?: |$)"
  - "^python[\\d.]* -m (?:pytest|unittest)\\b"

# It fails when its command does, unless the artifact has told it not to, as by `-` in a recipe.
passes_failures_on:
  - "^(?:g?make|ninja|xargs|parallel|snakemake|nextflow|julia|timeout|time|mpirun|mpiexec|torchrun)(?: |$)"
  - "^python[\\d.]* -m snakemake\\b"

ignores_failures:
  - "^(?:find|setsid|screen|tmux|script|watch)(?: |$)"
