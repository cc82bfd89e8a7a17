package dev.troupe.cluster;

import akka.remote.artery.tcp.SSLEngineProvider;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import scala.Option;

/** Secures Akka's connections between nodes: both ends must hold the cluster's key. */
final class MutualTls implements SSLEngineProvider {
    /** AES-GCM is many times slower than ChaCha20 until the optimizing compiler has seen it, and faster from then on. */
    private static final List<String> FOR_SHORT_RUNS =
            List.of("TLS_CHACHA20_POLY1305_SHA256", "TLS_AES_128_GCM_SHA256");

    private final SSLContext context;
    private final List<String> cipherSuites;

    /** With the cipher suites that the JDK prefers. */
    MutualTls(SSLContext context) {
        this(context, List.of(context.getDefaultSSLParameters().getCipherSuites()));
    }

    private MutualTls(SSLContext context, List<String> cipherSuites) {
        this.context = context;
        this.cipherSuites = cipherSuites;
    }

    /** For the nodes of one JVM. Their key never leaves it, so no other process can connect. */
    static MutualTls embedded() {
        return new MutualTls(ClusterKey.generate().context(() -> {}), FOR_SHORT_RUNS);
    }

    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        SSLEngine engine = engine(false);
        engine.setNeedClientAuth(true);
        return engine;
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        return engine(true);
    }

    /** The handshake has checked all that there is to check. */
    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return Option.empty();
    }

    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
        return Option.empty();
    }

    private SSLEngine engine(boolean client) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(client);
        engine.setEnabledProtocols(new String[] {PinnedCertificate.PROTOCOL});
        engine.setEnabledCipherSuites(cipherSuites.toArray(String[]::new));
        return engine;
    }
}
