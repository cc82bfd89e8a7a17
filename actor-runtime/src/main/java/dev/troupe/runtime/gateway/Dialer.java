package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Credentials;
import dev.troupe.cluster.Hosts;
import dev.troupe.cluster.PinnedCertificate;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Opens a client's connection: finds its credentials, makes sure of the gateway, and only then shows the token. */
final class Dialer {
    static final String SCHEME = "troupe";
    static final String TOKEN_VARIABLE = "TROUPE_TOKEN";
    static final String CERTIFICATE_VARIABLE = "TROUPE_CERTIFICATE";

    private final InetSocketAddress target;
    private final String address;
    private final Optional<String> token;
    private final Settings settings;

    private Dialer(URI gateway, @Nullable String token, Settings settings) {
        if (!SCHEME.equals(gateway.getScheme()) || gateway.getHost() == null || gateway.getPort() > 65_535) {
            // The address is not repeated, since someone may have put the token in it.
            throw new TroupeException(
                    ErrorCode.CONNECTION_FAILED, "A gateway's address has the form troupe://host:port.");
        }
        int port = gateway.getPort() < 0 ? Setting.GATEWAY_PORT.defaultValue() : gateway.getPort();
        this.target = new InetSocketAddress(Hosts.resolve(gateway.getHost(), "the gateway's address"), port);
        this.address = gateway.getHost() + ":" + port;
        this.token = Optional.ofNullable(token).or(() -> variable(TOKEN_VARIABLE));
        this.settings = settings;
    }

    /** Connects to {@code troupe://host:port}. Without a token, it takes the environment's, or that of the credentials. */
    static Calls dial(URI gateway, @Nullable String token, Settings settings) {
        return new Dialer(gateway, token, settings).dial();
    }

    private Calls dial() {
        Socket socket = new Socket();
        try {
            try {
                // Credentials are looked for once something has answered: a node that is not running is the likelier
                // mistake.
                socket.connect(target, Math.toIntExact(Handshake.TIMEOUT.toMillis()));
                socket.setSoTimeout(Math.toIntExact(Handshake.TIMEOUT.toMillis()));
                String secret = token.orElseGet(new Credentials(settings)::token);
                Wire wire = new Wire(open(socket));
                Handshake.request(wire, secret, address);
                return new Calls(wire, address);
            } catch (IOException | TroupeException e) {
                socket.close();
                throw e;
            }
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.CONNECTION_FAILED,
                    "Cannot connect to a gateway at %s: %s."
                            .formatted(address, e instanceof EOFException ? "it hung up" : e.getMessage()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    private Connection open(Socket socket) throws IOException {
        Optional<Path> certificate = certificate();
        if (certificate.isEmpty()) {
            return Connection.plain(socket);
        }
        try {
            return Connection.secure(socket, PinnedCertificate.trusting(certificate.get()));
        } catch (SSLHandshakeException e) {
            if (!(e.getCause() instanceof CertificateException)) {
                throw e;
            }
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The gateway at %s does not have the certificate %s, so one of them is another cluster's. The token was not sent."
                            .formatted(address, certificate.get()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** Only a client on the gateway's machine that was handed a token, and no certificate, does without TLS. */
    private Optional<Path> certificate() {
        boolean needed = token.isEmpty() || !target.getAddress().isLoopbackAddress();
        return Optional.of(settings.get(Setting.GATEWAY_CERTIFICATE))
                .filter(named -> !named.isEmpty())
                .or(() -> variable(CERTIFICATE_VARIABLE))
                .map(Path::of)
                .or(() -> needed ? Optional.of(new Credentials(settings).certificateFile()) : Optional.empty());
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
