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
