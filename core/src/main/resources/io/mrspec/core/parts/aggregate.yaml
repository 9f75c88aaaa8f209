name: aggregate
description: A row for each group of a table, with counts, sums, means and more
params-from: [aggregate-rows, table]
jobs:
  - name: aggregate
    mapper: aggregate-rows
    combiner: merge-aggregates
    partitioner: by-key
    grouping: same-key
    reducer: aggregated-rows
    output-format: {use: table, columns: ""}
    reducers: auto
tests:
  - name: each shop's sales
    params: {by: shop, values: "count(*) as sales, sum(qty * price) as revenue, median(qty)"}
    input: ["shop,qty,price", "west,2,0.10", "east,1,5", "west,5,0.20"]
    output: ["shop,sales,revenue,median(qty)", "east,1,5,1", "west,2,1.2,3.5"]
