name: sort
description: A table's rows in order, or the first few of each group
params-from: [sort-rows, table]
jobs:
  - name: sort
    mapper: sort-rows
    partitioner: by-key
    grouping: same-key
    reducer: sorted-rows
    output-format: {use: table, columns: ""}
    reducers: auto
tests:
  - name: the best of each team
    params: {per: team, order: points desc, limit: 1}
    input: ["player,team,points", "a,red,7", "b,blue,3", "c,red,12"]
    output: ["player,team,points", "b,blue,3", "c,red,12"]
