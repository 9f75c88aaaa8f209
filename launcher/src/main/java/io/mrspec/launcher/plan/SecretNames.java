package io.mrspec.launcher.plan;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS;
import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS_DEFAULT;

import io.mrspec.core.spec.Argument;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Tells a secret by its name, or by its place in an address. Patterns are compiled when needed. */
final class SecretNames {
  /** Hadoop's own list knows its settings, but not {@code DB_PASSWORD} or {@code apiKey}. */
  private static final String USUAL_ENDINGS =
      "(?i:passw(?:or)?d|pass.?phrase|[._-]pass|pwd|secret|token|credentials?|authorization"
          + "|(?:api|access|account|private|secret).?key)";

  /** As in {@code db_password_2}, but not in a name that only says where a secret is. */
  private static final String WORD_WITHIN =
      "(?i).*(passw(or)?d|pass.?phrase|secret(?!ar)).*(?<!file|path|dir|column|field|name|length|pattern)";

  private static final class Compiled {
    /** A password in an address, in Oracle's form of one, and in a query or a list of options. */
    static final Pattern EMBEDDED =
        Pattern.compile(
            "(://[^\\s/:@]*:(?!\\d*/)|jdbc:oracle:\\w+:\\w+/)(\\S{1,500})(?=@)"
                + "|((?:"
                + USUAL_ENDINGS
                + "|[?&]sig)=)(?!VALUE\\b)([^\\s&;]+)");
  }

  private final Set<String> patterns;
  private @Nullable ConfigRedactor redactor;

  /** Takes lists of patterns, which count besides Hadoop's usual ones. */
  SecretNames(Set<String> patterns) {
    this.patterns = patterns;
  }

  synchronized boolean has(String name) {
    if (redactor == null) {
      Configuration conf = new Configuration(false);
      StringJoiner all = new StringJoiner(",").add(HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS_DEFAULT);
      patterns.stream().filter(list -> !list.isBlank()).forEach(all::add);
      conf.set(
          HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS,
          all.add(USUAL_ENDINGS + "$").add("(?i)^pass$").toString());
      redactor = new ConfigRedactor(conf);
    }
    return !redactor.redact(name, "").isEmpty();
  }

  /** Whether a parameter's name, or that of its environment variable, is a secret's. */
  boolean has(Argument parameter) {
    return parameter.name().matches(WORD_WITHIN)
        || parameter
            .variable()
            // The shell keeps its folders in these two.
            .filter(name -> !name.matches("(OLD)?PWD"))
            .filter(name -> has(name) || name.matches(WORD_WITHIN))
            .isPresent();
  }

  static List<String> embeddedIn(String text) {
    return mayEmbed(text)
        ? Compiled.EMBEDDED
            .matcher(text)
            .results()
            .map(found -> found.group(found.group(1) == null ? 4 : 2))
            .toList()
        : List.of();
  }

  static String maskEmbedded(String text) {
    return mayEmbed(text)
        ? Compiled.EMBEDDED.matcher(text).replaceAll("$1$3" + Secrets.MASK)
        : text;
  }

  private static boolean mayEmbed(String text) {
    return text.contains("@") || text.contains("=");
  }
}
