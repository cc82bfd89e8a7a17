package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * The start of a connection, in fixed fields so that nothing is deserialized for a stranger.
 *
 * <pre>
 * client:  "TRPE"  version:int8  length:uint8 token  length:uint8 fingerprint
 * gateway: "TRPE"  verdict:int8
 * </pre>
 */
final class Handshake {
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final int MAGIC = 0x54525045;
    private static final int VERSION = 1;
    private static final int MAX_FIELD_BYTES = 255;

    private static final int ACCEPTED = 0;
    private static final int OTHER_VERSION = 1;
    private static final int WRONG_TOKEN = 2;
    private static final int FULL = 3;
    private static final int WANTS_TLS = 4;

    private Handshake() {}

    /** The client's part. It returns if the gateway at {@code address} has accepted. */
    static void request(Wire wire, String token, String address) throws IOException {
        byte[] secret = token.getBytes(StandardCharsets.UTF_8);
        if (secret.length > MAX_FIELD_BYTES) {
            throw wrongToken(address);
        }
        wire.timeout(TIMEOUT);
        wire.out.writeInt(MAGIC);
        wire.out.writeByte(VERSION);
        writeField(wire, secret);
        writeField(wire, fingerprint());
        wire.out.flush();
        if (wire.in.readInt() != MAGIC) {
            throw new ProtocolException("what answers there is not a Troupe gateway");
        }
        switch (wire.in.readByte()) {
            case ACCEPTED -> wire.timeout(Duration.ZERO);
            case WRONG_TOKEN -> throw wrongToken(address);
            case WANTS_TLS ->
                throw new TroupeException(
                        ErrorCode.AUTHENTICATION_FAILED,
                        "The gateway at %s wants TLS. Name a copy of the cluster's certificate.pem in %s or %s."
                                .formatted(address, Dialer.CERTIFICATE_VARIABLE, Setting.GATEWAY_CERTIFICATE.key()));
            case FULL -> throw new ProtocolException("it has as many sessions as it takes");
            default -> throw new ProtocolException("it runs a different build of Troupe");
        }
    }

    /** Whether a new connection speaks this protocol. */
    static boolean starts(Connection connection) throws IOException {
        return Arrays.equals(
                connection.peek(Integer.BYTES),
                ByteBuffer.allocate(Integer.BYTES).putInt(MAGIC).array());
    }

    /** The gateway's part, on a connection that {@link #starts} with it. It returns whether the client is in.
     *
     * @param admit tries to find a place for a client that has passed every check
     */
    static boolean answer(Wire wire, Token token, boolean secureEnough, BooleanSupplier admit) throws IOException {
        wire.in.skipNBytes(Integer.BYTES);
        int verdict = judge(wire, token, secureEnough, admit);
        wire.out.writeInt(MAGIC);
        wire.out.writeByte(verdict);
        wire.out.flush();
        return verdict == ACCEPTED;
    }

    private static int judge(Wire wire, Token token, boolean secureEnough, BooleanSupplier admit) throws IOException {
        if (wire.in.readByte() != VERSION) {
            return OTHER_VERSION;
        }
        byte[] offered = readField(wire);
        byte[] fingerprint = readField(wire);
        if (!secureEnough) {
            return WANTS_TLS;
        }
        if (!token.matches(offered)) {
            return WRONG_TOKEN;
        }
        if (!Arrays.equals(fingerprint, fingerprint())) {
            return OTHER_VERSION;
        }
        return admit.getAsBoolean() ? ACCEPTED : FULL;
    }

    private static void writeField(Wire wire, byte[] bytes) throws IOException {
        wire.out.writeByte(bytes.length);
        wire.out.write(bytes);
    }

    private static byte[] readField(Wire wire) throws IOException {
        return wire.in.readNBytes(wire.in.readUnsignedByte());
    }

    private static byte[] fingerprint() {
        return Wire.CODEC.fingerprint().getBytes(StandardCharsets.UTF_8);
    }

    private static TroupeException wrongToken(String address) {
        return new TroupeException(
                ErrorCode.AUTHENTICATION_FAILED,
                "The gateway at %s refused the token. The right one is in the file `token` in the node's %s."
                        .formatted(address, Setting.CREDENTIALS.key()));
    }
}
