package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * A new self-signed certificate for the name {@code localhost}, and not for 127.0.0.1.
 *
 * @param certificate in PEM, for a server to show and for a client to trust
 * @param key in PEM, readable by its owner alone
 * @param both the key and the certificate in one PEM file
 * @param keyStore the two in PKCS 12, under {@link #PASSWORD}
 */
public record Certificates(Path certificate, Path key, Path both, Path keyStore) {
  public static final String PASSWORD = "testing";

  /** Writes the files into a new folder under the given one. */
  public static Certificates create(Path parent)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path folder = Files.createTempDirectory(parent, "tls");
    String options =
        "-genkeypair -keyalg RSA -keysize 2048 -dname CN=localhost -ext san=dns:localhost"
            + " -keystore keys.p12 -storepass "
            + PASSWORD;
    List<String> command = new ArrayList<>(List.of(options.split(" ")));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
    Path keyStore = folder.resolve("keys.p12");
    KeyStore keys = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
    String certificate = pem("CERTIFICATE", keys.getCertificate("mykey").getEncoded());
    String key = pem("PRIVATE KEY", keys.getKey("mykey", PASSWORD.toCharArray()).getEncoded());
    return new Certificates(
        Files.writeString(folder.resolve("certificate.pem"), certificate),
        Files.setPosixFilePermissions(
            Files.writeString(folder.resolve("key.pem"), key),
            PosixFilePermissions.fromString("rw-------")),
        Files.writeString(folder.resolve("both.pem"), key + certificate),
        keyStore);
  }

  private static String pem(String label, byte[] content) {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, text, label);
  }
}
