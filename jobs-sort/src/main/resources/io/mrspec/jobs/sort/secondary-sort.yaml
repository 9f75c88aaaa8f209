name: secondary-sort
description: A table's rows by key, and each key's rows by value
params-from: [keyed-rows, key-then-value, first-rows]
jobs:
  - name: sort
    mapper: keyed-rows
    partitioner: by-key
    sort: key-then-value
    grouping: same-key
    reducer: first-rows
    reducers: auto
tests:
  - {name: values are numbers, input: ["b 1", "a 10", "a 9.50"], output: ["a\t9.5", "a\t10", "b\t1"]}
  - name: the best of each team
    params: {key: team, value: points, order: desc, limit: 1}
    input: ["player,team,points", "Ann,red,7", "Bo,blue,3", "Cy,red,12"]
    output: ["blue\t3\tBo", "red\t12\tCy"]
