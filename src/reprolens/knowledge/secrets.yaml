# How to tell a credential.

# A secret's name ends in one of these, once case and separators are dropped.
password_names: password passwd passphrase pwd pass pw
key_names: >-
  secret token apikey accesskey secretkey privatekey authkey appkey licensekey subscriptionkey accountkey
  clientkey consumerkey encryptionkey credential credentials authorization
placeholders: >-
  your xxx changeme change_me change-me example sample dummy placeholder insert replace enter_ _here -here
  todo fixme redacted secret password passwd token apikey api_key api-key test fake mock default foobar
  abcdef 123456 000000 *** ... none null

# Tokens that their shape gives away. Where a pattern has a group, the group is the secret.
shapes:
  aws: 'A[KS]IA[A-Z0-9]{16}\b'
  github: 'gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{50,255}'
  gitlab: 'glpat-[\w-]{20,80}'
  google: 'AIza[\w-]{35}(?![\w+/=-])|GOCSPX-[\w-]{28}'
  hugging_face: 'hf_[A-Za-z]{34}\b'
  language_models: 'sk-(?<![\w-]sk-)(?:(?:proj|ant|svcacct|or)-[\w-]{32,255}|[A-Za-z0-9]{32,255})'
  slack: 'xox[abprs]-[A-Za-z0-9-]{20,255}|hooks\.slack\.com/services/(T\w{6,20}/B\w{6,20}/\w{20,40})'
  stripe: '[sr]k_live_[A-Za-z0-9]{20,255}'
  package_index: 'pypi-AgE[\w-]{50,400}'
  json_web_token: 'eyJ(?<![\w-]eyJ)[\w-]{10,400}\.eyJ[\w-]{10,3000}\.[\w-]{20,700}'
  private_key: '-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,40}[A-Za-z0-9+/]{40}[A-Za-z0-9+/=\s\\]{0,8000}'
  password_in_address: '://[\w.%+-]{1,64}:([^\s/@:"'']{5,200})@[\w-]'
# Every shape holds one of these, which are far quicker to look for.
marks: AKIA ASIA ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- AIza GOCSPX- hf_ sk- xox hooks.slack k_live_ pypi-AgE .eyJ PRIVATE @
