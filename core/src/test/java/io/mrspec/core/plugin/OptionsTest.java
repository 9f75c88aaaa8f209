package io.mrspec.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class OptionsTest {
  enum Period {
    YEAR,
    CALENDAR_MONTH
  }

  record Settings(
      @Option("any text") String label,
      @Option(value = "a choice", byDefault = "year") Period groupBy,
      @Option("a list") List<Integer> columns,
      @Option("an optional number") Optional<BigDecimal> scale) {}

  @Test
  void carriesAnyTextThroughAConfigurationsXml() throws IOException {
    String label = " ${user.name} \u0001,+%\n温 ";
    Configuration sent = new Configuration(false);
    Options.write(sent, Settings.class, "label", label);
    Options.write(sent, Settings.class, "group-by", "Calendar-Month");
    Options.write(sent, Settings.class, "columns", "1, -2");
    ByteArrayOutputStream xml = new ByteArrayOutputStream();
    sent.writeXml(xml);
    Configuration received = new Configuration(false);
    received.addResource(new ByteArrayInputStream(xml.toByteArray()));

    assertThat(Options.read(received, Settings.class))
        .isEqualTo(new Settings(label, Period.CALENDAR_MONTH, List.of(1, -2), Optional.empty()));
  }

  record Band(
      @Option("its name") String name,
      @Option(value = "its limits", byDefault = "0") List<Long> limits) {}

  record Nested(
      @Option("texts") List<String> labels,
      @Option("one text") Optional<String> joined,
      @Option("one record") Optional<Band> first,
      @Option("records") List<Band> bands) {}

  @Test
  void carriesListsAndRecords() {
    List<String> labels = List.of("a,b", " [", "", "{%2C}${user.name}");
    Configuration conf = new Configuration(false);
    Options.write(conf, Nested.class, "labels", labels);
    Options.write(conf, Nested.class, "joined", List.of("f(a,b)", "c"));
    Options.write(conf, Nested.class, "first", Map.of("name", "x,y"));
    Options.write(
        conf,
        Nested.class,
        "bands",
        List.of(
            Map.of("name", "low", "limits", List.of("1", "2")),
            Map.of("name", "high", "limits", "3, 4")));

    assertThat(Options.read(conf, Nested.class))
        .isEqualTo(
            new Nested(
                labels,
                Optional.of("f(a,b), c"),
                Optional.of(new Band("x,y", List.of(0L))),
                List.of(new Band("low", List.of(1L, 2L)), new Band("high", List.of(3L, 4L)))));
  }

  @Test
  void namesTheKeyOfANestedRecordThatIsWrong() {
    assertThatThrownBy(() -> Options.bind(Nested.class, Map.of("first", Map.of("nme", "x"))))
        .hasMessage("option 'first' must be a mapping with the keys name, limits, not 'nme'");
    assertThatThrownBy(
            () -> Options.bind(Nested.class, Map.of("bands", List.of(Map.of("limits", "1")))))
        .hasMessageContaining("'bands.name' is required");
    assertThatThrownBy(() -> Options.bind(Nested.class, Map.of("joined", Map.of("a", "b"))))
        .hasMessageContaining("'joined' must be text");
  }

  @Test
  void saysWhatAValueMustBe() {
    assertThatThrownBy(() -> Options.bind(Settings.class, Map.of()))
        .hasMessageContaining("'label' is required");
    assertThatThrownBy(() -> Options.bind(Settings.class, Map.of("label", "x", "group-by", "day")))
        .hasMessage("option 'group-by' must be one of year, calendar-month, not 'day'");
    assertThatThrownBy(() -> Options.bind(Settings.class, Map.of("label", "x", "columns", "1,b")))
        .hasMessage("option 'columns' must be a whole number, not 'b'");
  }
}
