package dev.troupe.cluster;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import javax.crypto.spec.PBEParameterSpec;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The private key that all nodes of a cluster share, with its self-signed certificate. */
public final class ClusterKey {
    private static final String ALIAS = "troupe";
    private static final int SALT_BYTES = 16;

    /** The format demands a password. What protects the key is the permissions of its folder. */
    private static final String PASSWORD = "troupe";

    private final KeyStore store;
    private final KeyManager[] keys;
    private final X509Certificate certificate;

    private ClusterKey(KeyStore store) throws GeneralSecurityException {
        if (!store.isKeyEntry(ALIAS)) {
            throw new GeneralSecurityException("It holds no key named " + ALIAS);
        }
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, PASSWORD.toCharArray());
        this.store = store;
        keys = factory.getKeyManagers();
        certificate = (X509Certificate) store.getCertificate(ALIAS);
    }

    /** A new key, which exists in memory only. */
    static ClusterKey generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            // Stretching a password that is no secret would only slow the start.
            PBEParameterSpec once = new PBEParameterSpec(new byte[SALT_BYTES], 1);
            store.setEntry(
                    ALIAS,
                    new KeyStore.PrivateKeyEntry(
                            pair.getPrivate(), new X509Certificate[] {SelfSigned.certificate(pair)}),
                    new KeyStore.PasswordProtection(PASSWORD.toCharArray(), "PBEWithHmacSHA256AndAES_256", once));
            return new ClusterKey(store);
        } catch (IOException | GeneralSecurityException e) {
            throw TroupeException.from(e);
        }
    }

    static ClusterKey read(Path file) {
        try {
            return new ClusterKey(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()));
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

    /** The contents of the file that {@link #read} takes. */
    byte[] pkcs12() throws IOException {
        try {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            store.store(file, PASSWORD.toCharArray());
            return file.toByteArray();
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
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
