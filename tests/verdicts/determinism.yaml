# When and how long are no difference. Values in data are, wherever in the output they stand.
- name: timings-logs-and-archives-of-equal-content
  files:
    main.py: |
      import datetime, os, shutil, time
      t = time.perf_counter()
      os.makedirs('r')
      open('r/log.txt', 'w').write('%s started\n' % datetime.datetime.now())
      shutil.make_archive('o', 'gztar', 'r')
      print('{:.6f}s'.format(time.perf_counter() - t))
      print('--- %s seconds ---' % (time.perf_counter() - t))
  determinism: true
- name: random-dates-are-data
  files:
    main.py: |
      import random, datetime as d
      print(d.datetime(2020, 1, 1) + d.timedelta(seconds=random.randrange(10**7)))
  determinism: false
