package dev.troupe.storage.parquet.file;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Parses and serializes Parquet's structures. The library's own helpers would believe any length that a file claims. */
public final class Thrift {
    public static final int MALFORMED = -1;

    private Thrift() {}

    /** Fills {@code message} from the start of {@code bytes}, and returns how many it took, or {@link #MALFORMED}. */
    public static int parse(TBase<?, ?> message, byte[] bytes) {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        try {
            message.read(new TCompactProtocol(new TIOStreamTransport(in), bytes.length, bytes.length));
            return bytes.length - in.available();
        } catch (TException | RuntimeException | StackOverflowError _) {
            // Unknown fields are skipped by a recursion that has no limit.
            return MALFORMED;
        }
    }

    public static byte[] serialize(TBase<?, ?> message) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            message.write(new TCompactProtocol(new TIOStreamTransport(out)));
        } catch (TException e) {
            throw new IllegalArgumentException(e);
        }
        return out.toByteArray();
    }
}
