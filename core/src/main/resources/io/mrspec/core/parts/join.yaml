name: join
description: The rows of two tables that have the same key, side by side
params-from: [join-rows, table]
jobs:
  - name: join
    mapper: join-rows
    partitioner: by-key
    grouping: same-key
    reducer: joined-rows
    output-format: {use: table, columns: ""}
    reducers: auto
