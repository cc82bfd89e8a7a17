package dev.troupe.cluster;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.UUID;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The private key that all nodes of a cluster share, with its self-signed certificate. */
public final class ClusterKey {
    private static final String ALIAS = "troupe";

    /** The format demands a password. What protects the key is the permissions of its folder. */
    private static final String PASSWORD = "troupe";

    private final KeyManager[] keys;
    private final X509Certificate certificate;

    private ClusterKey(KeyManager[] keys, X509Certificate certificate) {
        this.keys = keys;
        this.certificate = certificate;
    }

    /** A new key as a PKCS #12 file, by the JDK's keytool, which works in the private folder {@code scratch}. */
    static byte[] generate(Path scratch) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "key");
        Path file = folder.resolve("key.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        try {
            Process process = new ProcessBuilder(
                            keytool,
                            "-J-XX:TieredStopAtLevel=1",
                            "-genkeypair",
                            "-alias",
                            ALIAS,
                            "-keyalg",
                            "EC",
                            "-groupname",
                            "secp256r1",
                            "-dname",
                            "CN=troupe, OU=" + UUID.randomUUID(),
                            "-ext",
                            "SAN=dns:troupe,dns:localhost,ip:127.0.0.1",
                            "-validity",
                            "36500",
                            "-storetype",
                            "PKCS12",
                            "-storepass",
                            PASSWORD,
                            "-keystore",
                            file.toString())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
            if (process.waitFor() != 0) {
                throw new IOException("keytool failed: " + output.strip());
            }
            return Files.readAllBytes(file);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }

    static ClusterKey read(Path file) {
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
            if (!store.isKeyEntry(ALIAS)) {
                throw new GeneralSecurityException("It holds no key named " + ALIAS);
            }
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, PASSWORD.toCharArray());
            return new ClusterKey(factory.getKeyManagers(), (X509Certificate) store.getCertificate(ALIAS));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The cluster's key %s cannot be read (%s). Copy it again from another node."
                            .formatted(file, e.getMessage()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** Shows this key, and trusts only its holders. {@code onStranger} runs when a server turns out not to be one. */
    public SSLContext context(Runnable onStranger) {
        return new PinnedCertificate(certificate, onStranger).context(keys);
    }

    String certificatePem() throws IOException {
        try {
            String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded());
            return "-----BEGIN CERTIFICATE-----\n" + lines + "\n-----END CERTIFICATE-----\n";
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
