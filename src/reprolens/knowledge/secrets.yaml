# How to tell a credential.

# A secret's name ends in one of these, once case and separators are dropped.
password_names: password passwd passphrase
short_password_names: pass pw
accounts: >-
  db database sql mysql pg postgres mongo redis neo user admin root login auth my ftp ssh smtp mail email
  proxy server api omero
key_names: >-
  secret token apikey accesskey secretkey privatekey authkey appkey licensekey subscriptionkey accountkey
  clientkey consumerkey encryptionkey credential credentials authorization
placeholders: >-
  your xxx changeme change_me change-me example sample dummy placeholder insert replace enter_ _here -here
  todo fixme redacted secret password passwd token apikey api_key api-key test fake mock default foobar
  abcdef 123456 000000 *** ... none null

# Tokens that their shape gives away. The key lists marks, one of which each token holds, since these are
# far quicker to look for. Where a pattern has a group, the group is the secret.
shapes:
  AKIA ASIA: 'A(?<![A-Za-z0-9]A)[KS]IA(?=[A-Z]{0,15}[2-7])[A-Z2-7]{16}\b'
  ghp_ gho_ ghu_ ghs_ ghr_: 'gh[pousr]_[A-Za-z0-9]{36,255}'
  github_pat_: 'github_pat_\w{50,255}'
  glpat-: 'glpat-[\w-]{20,80}'
  AIza: 'AIza(?<![\w+/]AIza)[\w-]{35}(?![\w+/=-])'
  GOCSPX-: 'GOCSPX-[\w-]{28}'
  hf_: 'hf_[A-Za-z]{34}\b'
  sk-: 'sk-(?<![\w-]sk-)(?:(?:proj|ant|svcacct|or)-[\w-]{32,255}|[A-Za-z0-9]{32,255})'
  xox: 'xox[abprs]-[A-Za-z0-9-]{20,255}'
  hooks.slack: 'hooks\.slack\.com/services/(T\w{6,20}/B\w{6,20}/\w{20,40})'
  k_live_: '[sr]k_live_[A-Za-z0-9]{20,255}'
  pypi-AgE: 'pypi-AgE[\w-]{50,400}'
  .eyJ: 'eyJ(?<![\w-]eyJ)[\w-]{10,400}\.eyJ[\w-]{10,3000}\.[\w-]{20,700}'
  PRIVATE: '-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,40}[A-Za-z0-9+/]{40}[A-Za-z0-9+/=\s\\]{0,8000}'
  "@": '://(?:[\w.%+-]{1,64}:|(?=\w{32,200}@))([^\s/@:"'']{5,200})@[\w-]'

# Places where a command or an address gives a credential, whatever it looks like. They serve only to hide it.
# The key lists marks, as above, in lower case. The last group is the credential, and a group `name` must be a
# secret's name. \x1f stands between the words of a command.
value: '(?:(?<=\x1f)([^\x1f\n]{1,4096})|"([^"\n\x1f]{1,4096})"|''([^''\n\x1f]{1,4096})''|([^\s"''`;&|]{1,4096}))'
forms:
  "://": '://[^\s/:@"'']{0,100}:([^\s/"'']{1,200})@[\w\[-]'
  pass pw secret token key credential: '(?<![\w-])--?(?P<name>[A-Za-z][\w.-]{1,60})(?:=|[ \t\x1f]{1,10})(?!-)VALUE'
  word= wd= pass= pw= secret= token= key=: '(?<![\w.\[-])(?P<name>[A-Za-z][\w.-]{1,60})=(?![\w.]{1,80}[(\[,)])VALUE'
  curl wget: '\b(?:curl|wget)\b[^\n|;]{0,500}?\s(?:-u|--user|--proxy-user)[\s=]?["'']?[^\s:"'']{1,100}:([^\s"'']{1,200})'
  mysql mariadb: '\b(?:mysql|mariadb)\w{0,10}\s[^\n|;]{0,500}?(?<=\s)-pVALUE'
  sshpass login unzip: '\b(?:sshpass|(?:docker|podman)\slogin\b[^\n|;]{0,200}?|unzip(?=\s-P))\s-[pP]\s?VALUE'
  authorization api-key -token: '(?i:authorization|api-key|(?:private|auth)-token):[ ]?(?:(?i:bearer|basic|token)[ ])?(?!(?i:bearer|basic|token)\b)([^\s"'']{8,4096})'
  login: '\b(?:wandb|huggingface-cli|hf auth)\slogin\s(\w{20,200})'
