jobs:
  - mapper: words                 # a part from 'mrspec list', or any Hadoop class
    combiner: sum
    reducer: sum
  - partitioner: by-initial       # a second job, which reads the first
    sort: reversed
    grouping: same-initial
    reducer: initial-statistics   # an initial, its words, its distinct words, ...
