package io.mrspec.launcher.submit;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideFilesTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    bench.write("in.txt", "c a d b\n");
  }

  @Test
  void jobsSideBySideEachGetTheirOwnFileOfOneName() throws Exception {
    for (String folder : List.of(".", "left", "right")) {
      bench.write(folder + "/list.txt", folder);
    }

    run(
        """
        - &left
          name: left
          input: in.txt
          mapper: fixtures.plain.Curious.SideReader
          partitioner: fixtures.plain.Curious.CachePartitioner
          reducers: 2
          files: [left/list.txt]
          publish: left
        - {<<: *left, name: right, files: [right/list.txt], publish: right}
        """);

    for (String side : List.of("left", "right")) {
      List<String> lines = new ArrayList<>();
      for (String part : List.of("part-r-00000", "part-r-00001")) {
        lines.addAll(Files.readAllLines(bench.folder().resolve("out/" + side + "/" + part)));
      }
      assertThat(lines).hasSize(4).allMatch(line -> line.endsWith("\t" + side));
    }
    assertThat(new File("list.txt")).doesNotExist();
  }

  @Test
  void totalOrderPartitionerFindsItsFileUnderItsDefaultName() throws Exception {
    try (SequenceFile.Writer points =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(new Path(bench.folder().resolve("points").toUri())),
            SequenceFile.Writer.keyClass(Text.class),
            SequenceFile.Writer.valueClass(NullWritable.class))) {
      points.append(new Text("b"), NullWritable.get());
    }

    run(
        """
        - name: sort
          mapper: org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper
          partitioner: org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner
          reducers: 2
          files: ["points#_partition.lst"]
        """);

    assertThat(bench.parts()).containsExactly(List.of("a\t1"), List.of("b\t1", "c\t1", "d\t1"));
  }

  private void run(String jobs) throws Exception {
    bench.pipeline(bench.write("spec.yaml", "name: side\ninput: in.txt\njobs:\n" + jobs)).run();
  }
}
