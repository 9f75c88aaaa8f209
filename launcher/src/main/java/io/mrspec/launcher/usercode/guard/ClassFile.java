package io.mrspec.launcher.usercode.guard;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** A class's file in a folder or a jar. Java's cache of jars is avoided, since it goes stale. */
public record ClassFile(URL resource) {
  /** What a class would have been defined with unchanged, which its package may demand. */
  record Origin(CodeSource source, Optional<Manifest> manifest) {}

  public byte[] read() throws IOException {
    if (resource.openConnection() instanceof JarURLConnection inJar) {
      try (JarFile jar = open(inJar, false)) {
        return jar.getInputStream(jar.getEntry(inJar.getEntryName())).readAllBytes();
      }
    }
    try (InputStream in = resource.openStream()) {
      return in.readAllBytes();
    }
  }

  Origin origin(String className) throws IOException {
    if (!(resource.openConnection() instanceof JarURLConnection inJar)) {
      URL root = new URL(resource, "./" + "../".repeat(className.split("\\.", -1).length - 1));
      return new Origin(new CodeSource(root, (CodeSigner[]) null), Optional.empty());
    }
    try (JarFile jar = open(inJar, true)) {
      JarEntry entry = jar.getJarEntry(inJar.getEntryName());
      // An entry knows its signers once it has been read.
      jar.getInputStream(entry).transferTo(OutputStream.nullOutputStream());
      return new Origin(
          new CodeSource(inJar.getJarFileURL(), entry.getCodeSigners()),
          Optional.ofNullable(jar.getManifest()));
    }
  }

  private static JarFile open(JarURLConnection inJar, boolean verify) throws IOException {
    try {
      return new JarFile(new File(inJar.getJarFileURL().toURI()), verify);
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
