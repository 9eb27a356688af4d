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
  - "(?:No such file or directory|Is a directory|Not a directory|Permission denied): b?['\"](.+?)['\"]"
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
  - "env: ['‘]?([\\w.+-]+)['’]?: No such file"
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

no_keyboard:
  - "^EOFError: EOF when reading a line"
  - StdinNotImplementedError

needs_arguments:
  - "error: (?:the following arguments are required|too few arguments|one of the arguments)"
  - "Error: Missing (?:argument|option|command)"
  - "^[Uu]sage: "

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
