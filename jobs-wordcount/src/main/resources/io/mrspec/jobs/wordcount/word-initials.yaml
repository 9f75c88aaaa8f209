name: word-initials
description: For each initial, its words, its distinct words, and how often they occur
params-from: [words]
jobs:
  - name: count
    mapper: words
    combiner: sum
    reducer: sum
    reducers: auto
  - name: initials
    partitioner: by-initial
    grouping: same-initial
    reducer: initial-statistics
    reducers: auto
tests:
  - name: two initials
    input: ["an ant an bee"]
    output:
      - "a\t3\t2\t1->1 2->1 3->0 4->0 5->0 6->0 7->0 8->0 9->0 10->0"
      - "b\t1\t1\t1->1 2->0 3->0 4->0 5->0 6->0 7->0 8->0 9->0 10->0"
