package io.mrspec.launcher.plan;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS;
import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS_DEFAULT;

import io.mrspec.core.spec.Template;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;

/**
 * Masks passwords and keys in what is printed or stored: by their names, and wherever they recur.
 */
public final class Secrets {
  private static final String MASK = "<redacted>";

  /** Hadoop's own list knows its settings, but not {@code DB_PASSWORD} or {@code apiKey}. */
  private static final String USUAL_ENDINGS =
      "(?i:passw(?:or)?d|pass.?phrase|[._-]pass|pwd|secret|token|credentials?|authorization"
          + "|(?:api|access|account|private|secret).?key)";

  /** A password in an address, in Oracle's form of one, and in a query or a list of options. */
  private static final Pattern EMBEDDED =
      Pattern.compile(
          "(://[^\\s/:@]*:(?!\\d*/)|jdbc:oracle:\\w+:\\w+/)\\S{1,500}(?=@)"
              + "|((?:"
              + USUAL_ENDINGS
              + "|[?&]sig)=)(?!VALUE\\b)[^\\s&;]+");

  /** A shorter value would be found in words that have nothing to do with it. */
  private static final int MIN_SOUGHT_LENGTH = 5;

  private final ConfigRedactor redactor;
  private final SortedSet<String> values =
      new TreeSet<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  private Secrets(Set<String> patterns) {
    Configuration conf = new Configuration(false);
    conf.set(
        HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS,
        String.join(",", patterns) + "," + USUAL_ENDINGS + "$");
    redactor = new ConfigRedactor(conf);
  }

  /** Those among these settings or parameters, for when there is no plan. */
  public static Secrets among(Map<String, String> named) {
    Secrets secrets = new Secrets(Set.of(HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS_DEFAULT));
    named.forEach(secrets::learn);
    return secrets;
  }

  /** Those in the plan's parameters, settings and options, and in its cluster's configuration. */
  public static Secrets of(Plan plan) {
    Set<String> patterns = new LinkedHashSet<>();
    plan.jobs()
        .forEach(
            job ->
                patterns.add(
                    job.conf()
                        .get(
                            HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS,
                            HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS_DEFAULT)));
    Secrets secrets = new Secrets(patterns);
    plan.conf().forEach(setting -> secrets.learn(setting.getKey(), setting.getValue()));
    plan.request().params().forEach(secrets::learn);
    plan.spec().params().forEach(each -> secrets.learn(each.name(), each.byDefault().orElse("")));
    for (PlannedJob job : plan.jobs()) {
      secrets.learn(job.settings());
      job.allParts().forEach(part -> secrets.learn(part.options()));
    }
    return secrets;
  }

  /** The value of a setting, an option or a parameter, as it may be shown. */
  public String mask(String name, String value) {
    return !value.isEmpty() && isSecret(name) ? MASK : mask(value);
  }

  /** Any text, as it may be shown. */
  public String mask(String text) {
    String masked = text;
    for (String value : values) {
      masked = masked.replace(value, MASK);
    }
    return EMBEDDED.matcher(masked).replaceAll("$1$2" + MASK);
  }

  private void learn(Map<String, Template> templates) {
    templates.forEach(this::learnFrom);
  }

  private void learnFrom(String name, Template template) {
    learn(template.fields());
    template.items().forEach(item -> learnFrom(name, item));
    for (Template.Piece piece : template.pieces()) {
      if (piece instanceof Template.Literal literal) {
        learn(name, literal.text());
      }
    }
  }

  private void learn(String name, String value) {
    if (value.length() >= MIN_SOUGHT_LENGTH && !value.equals("false") && isSecret(name)) {
      values.add(value);
    }
  }

  private boolean isSecret(String name) {
    return !redactor.redact(name, "").isEmpty();
  }
}
