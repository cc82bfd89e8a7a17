package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Codec;
import dev.troupe.cluster.Surrogate;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.job.JobOutput;
import dev.troupe.types.StructType;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One end of a connection: frames of a call's number, a length and a value. One thread receives; any may send. */
final class Wire implements AutoCloseable {
    static final int MAX_FRAME_BYTES = 256 << 20;

    /** How a {@link Row} travels. The codec writes the schema once per frame. */
    record RowValues(StructType schema, List<@Nullable Object> values) {}

    static final Codec CODEC = new Codec(
            List.of(
                    Request.class,
                    Request.Done.class,
                    Request.Page.class,
                    QueryProgress.class,
                    CodeRequest.Terms.class,
                    JobRequest.Listing.class,
                    JobOutput.class),
            List.of(new Surrogate<>(
                    Row.class,
                    RowValues.class,
                    Wire::values,
                    row -> new Row(row.schema(), row.values().toArray()))));

    /** A value that has yet to be decoded, which the receiving thread leaves to others. */
    @SuppressWarnings("ArrayRecordComponent")
    record Frame(long call, byte[] bytes) {}

    private final Connection connection;
    final DataInputStream in;
    final DataOutputStream out;

    Wire(Connection connection) throws IOException {
        this.connection = connection;
        in = new DataInputStream(connection.in());
        out = new DataOutputStream(new BufferedOutputStream(connection.out()));
    }

    /** A value that is too large or too deep is an error, and the connection stays usable. */
    void send(long call, Object value) throws IOException {
        send(new Frame(call, CODEC.encode(value)));
    }

    void send(Frame frame) throws IOException {
        byte[] bytes = frame.bytes();
        if (bytes.length > MAX_FRAME_BYTES) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A statement or a row of more than %d MiB cannot pass the gateway."
                            .formatted(MAX_FRAME_BYTES >> 20));
        }
        synchronized (out) {
            out.writeLong(frame.call());
            out.writeInt(bytes.length);
            out.write(bytes);
            out.flush();
        }
    }

    Frame receive() throws IOException {
        long call = in.readLong();
        int length = in.readInt();
        if (length < 0 || length > MAX_FRAME_BYTES) {
            throw new ProtocolException("A frame of " + length + " bytes");
        }
        // This allocates as the bytes arrive, not what the length claims.
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return new Frame(call, bytes);
    }

    /** Limits how long a read may wait; zero for no limit. */
    void timeout(Duration limit) throws IOException {
        connection.timeout(limit);
    }

    /** Tells the other end that nothing more will come, and goes on receiving. */
    void endOutput() throws IOException {
        connection.endOutput();
    }

    @Override
    public void close() {
        connection.close();
    }

    private static RowValues values(Row row) {
        @Nullable Object[] values = new Object[row.size()];
        Arrays.setAll(values, row::get);
        return new RowValues(row.schema(), Arrays.asList(values));
    }
}
