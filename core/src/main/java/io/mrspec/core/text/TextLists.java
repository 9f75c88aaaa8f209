package io.mrspec.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;

/** Any texts as one, which holds nothing that Hadoop's configuration would expand or refuse. */
public final class TextLists {
  private TextLists() {}

  public static String encode(List<String> texts) {
    StringBuilder joined = new StringBuilder();
    for (String text : texts) {
      joined.append(URLEncoder.encode(text, UTF_8)).append(',');
    }
    return joined.toString();
  }

  public static List<String> decode(String joined) {
    String[] encoded = joined.split(",", -1);
    List<String> texts = new ArrayList<>();
    for (int index = 0; index < encoded.length - 1; index++) {
      texts.add(URLDecoder.decode(encoded[index], UTF_8));
    }
    return texts;
  }
}
