package dev.troupe.cluster;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Trusts the cluster's own certificate and no other. No authority or host name takes part, so nodes may have any address. */
public final class PinnedCertificate implements X509TrustManager {
    /** The only version that nodes and gateways speak. */
    public static final String PROTOCOL = "TLSv1.3";

    private final X509Certificate certificate;
    private final Runnable onStranger;

    PinnedCertificate(X509Certificate certificate, Runnable onStranger) {
        this.certificate = certificate;
        this.onStranger = onStranger;
    }

    /** For a client, which has the certificate in a PEM file, and no key. */
    public static SSLContext trusting(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            X509Certificate certificate =
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in);
            return new PinnedCertificate(certificate, () -> {}).context(new KeyManager[0]);
        } catch (IOException | CertificateException e) {
            String problem = Files.exists(file) ? "cannot be read (" + e.getMessage() + ")" : "does not exist";
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The cluster's certificate %s %s. Copy certificate.pem from a node's credentials, and name the copy in TROUPE_CERTIFICATE or %s."
                            .formatted(file, problem, Setting.GATEWAY_CERTIFICATE.key()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    SSLContext context(KeyManager[] keys) {
        try {
            SSLContext context = SSLContext.getInstance(PROTOCOL);
            context.init(keys, new TrustManager[] {this}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw TroupeException.from(e);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String algorithm) throws CertificateException {
        if (!chain[0].equals(certificate)) {
            throw new CertificateException("The peer has another cluster's certificate");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String algorithm) throws CertificateException {
        try {
            checkClientTrusted(chain, algorithm);
        } catch (CertificateException e) {
            onStranger.run();
            throw e;
        }
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[] {certificate};
    }
}
