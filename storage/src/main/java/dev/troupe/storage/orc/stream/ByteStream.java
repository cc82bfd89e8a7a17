package dev.troupe.storage.orc.stream;

import dev.troupe.TroupeException;
import dev.troupe.storage.scan.BufferPool.Buffers;
import dev.troupe.storage.scan.Words;
import dev.troupe.storage.store.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A window on one stream's decompressed bytes. Chunks are expanded straight into it, behind what is left of the
 * chunk before, so that decoders see one array and no seams:
 *
 * <pre>
 * 0 ........ mark ........ position ........ limit ........ at least SLACK more
 *   spent         in use            unread         arbitrary
 * </pre>
 *
 * Asking for more bytes may move the window's content or replace its array, but keeps everything from the mark on.
 */
public final class ByteStream implements AutoCloseable {
    /** Room to decode the longest run, and to read a word past it, before checking that it was all there. */
    static final int SLACK = IntegerRun.MOST_BYTES + 2 * Long.BYTES;

    private static final int HEADER_BYTES = 3;
    private static final int FIRST_READ_BYTES = 1 << 12;
    private static final int PLAIN_READ_BYTES = 1 << 16;
    private static final int MOST_BYTES = Buffers.LARGEST - SLACK;

    private final ByteSource source;
    private final Compression compression;
    private final Buffers buffers;
    private final long start;
    private final long end;

    byte[] buffer = {};
    int mark;
    int position;
    int limit;

    /** The place in the file of the first byte that is not yet in the window. */
    private long next;

    private Chunk latest = Chunk.NONE;
    private Chunk previous = Chunk.NONE;

    /** A chunk's place in the file, and that of its first byte in the window: negative once that byte has left. */
    private record Chunk(long place, long index) {
        static final Chunk NONE = new Chunk(-1, 0);

        Chunk movedBack(int bytes) {
            return new Chunk(place, index - bytes);
        }
    }

    public ByteStream(ByteSource source, Compression compression, Buffers buffers, long start, long length) {
        this.source = source;
        this.compression = compression;
        this.buffers = buffers;
        this.start = start;
        this.end = start + length;
        this.next = start;
    }

    /** Passes over {@code count} bytes and returns where they start in {@link #array}. They stay until the next call. */
    public int load(long count) {
        if (count > MOST_BYTES && next < end) {
            throw tooLarge();
        }
        mark();
        prefetch((int) Math.min(count, MOST_BYTES));
        if (count > limit - position) {
            throw endsEarly();
        }
        position += (int) count;
        return mark;
    }

    /** The rest of the stream, valid until it is closed. */
    public ByteBuffer loadRest() {
        mark();
        prefetch(Integer.MAX_VALUE);
        return ByteBuffer.wrap(buffer, position, limit - position);
    }

    public byte[] array() {
        return buffer;
    }

    /** Moves to the start of a row group, and expands no chunk that is still in the window. */
    public void seek(Positions positions) {
        long distance = positions.nextOffset(this);
        long offset = compression.isChunked() ? positions.nextOffset(this) : 0;
        if (distance > end - start || offset > compression.chunkBytes()) {
            throw corrupt("a row index points outside its stream");
        }
        long place = start + distance;
        long index = indexInWindow(place, offset);
        if (index < 0 || index > limit) {
            next = place;
            latest = previous = Chunk.NONE;
            mark = position = limit = 0;
            index = load(offset) + offset;
        }
        mark = position = (int) index;
    }

    public TroupeException corrupt(String detail) {
        return source.corrupt(detail);
    }

    @Override
    public void close() {
        buffers.give(buffer);
        buffer = new byte[0];
    }

    /** Lets go of the bytes before the position. */
    void mark() {
        mark = position;
    }

    /** Brings {@code count} unread bytes into the window, or all that the stream has left. */
    void prefetch(int count) {
        while (limit - position < count && next < end) {
            if (compression.isChunked()) {
                appendChunk();
            } else {
                appendPlain();
            }
        }
    }

    /** Prepares to decode something of at least one byte and at most {@link IntegerRun#MOST_BYTES}. */
    void beginRun() {
        prefetch(IntegerRun.MOST_BYTES);
        if (position >= limit) {
            throw endsEarly();
        }
    }

    /** A run that starts before this index needs no {@link #beginRun} of its own. */
    int safeLimit() {
        return next < end ? limit - IntegerRun.MOST_BYTES + 1 : limit;
    }

    void endRun(int after) {
        if (after > limit) {
            throw endsEarly();
        }
        position = after;
    }

    private long indexInWindow(long place, long offset) {
        if (!compression.isChunked()) {
            return limit - (next - place);
        }
        return place == latest.place()
                ? latest.index() + offset
                : place == previous.place() ? previous.index() + offset : -1;
    }

    private void appendPlain() {
        int length = (int) Math.min(PLAIN_READ_BYTES, end - next);
        makeRoom(length);
        source.read(next, buffer, limit, length);
        next += length;
        limit += length;
    }

    private void appendChunk() {
        int known = (int) Math.min(FIRST_READ_BYTES, end - next);
        byte[] chunk = buffers.take(
                (int) Math.min(end - next, (long) HEADER_BYTES + FIRST_READ_BYTES + 2L * compression.chunkBytes()));
        try {
            source.read(next, chunk, 0, known);
            int header = Words.littleInt(chunk, 0) & 0xFF_FFFF;
            int length = header >>> 1;
            int whole = HEADER_BYTES + length;
            if (whole > end - next || whole > chunk.length) {
                throw corrupt("a compressed chunk is longer than it can be");
            }
            if (whole > known) {
                source.read(next + known, chunk, known, whole - known);
            }
            boolean stored = (header & 1) != 0;
            int added = stored ? copy(chunk, HEADER_BYTES, length) : expand(chunk, length, next + whole == end);
            previous = latest;
            latest = new Chunk(next, limit);
            next += whole;
            limit += added;
        } finally {
            buffers.give(chunk);
        }
    }

    private int expand(byte[] chunk, int length, boolean last) {
        int most = compression.chunkBytes();
        if (!last || buffer.length - SLACK - (limit - mark) >= most) {
            makeRoom(most);
            return expand(chunk, length, buffer, limit);
        }
        // A stream's last chunk is often its only one, and tiny: the window grows by no more than it holds.
        byte[] spare = buffers.take(most);
        try {
            return copy(spare, 0, expand(chunk, length, spare, 0));
        } finally {
            buffers.give(spare);
        }
    }

    private int expand(byte[] chunk, int length, byte[] target, int at) {
        try {
            return compression.expand(chunk, HEADER_BYTES, length, target, at);
        } catch (IOException | RuntimeException e) {
            throw source.failure("it is corrupt (a chunk is not valid " + compression.kind() + ")", e);
        }
    }

    private int copy(byte[] bytes, int from, int length) {
        makeRoom(length);
        System.arraycopy(bytes, from, buffer, limit, length);
        return length;
    }

    private void makeRoom(int more) {
        int kept = limit - mark;
        if (more > MOST_BYTES - kept) {
            throw tooLarge();
        }
        byte[] old = buffer;
        if (kept + more + SLACK > old.length) {
            buffer = buffers.take((int) Math.min(MOST_BYTES, kept + kept / 2L + more) + SLACK);
            System.arraycopy(old, mark, buffer, 0, kept);
            buffers.give(old);
        } else if (mark > 0) {
            System.arraycopy(old, mark, old, 0, kept);
        }
        latest = latest.movedBack(mark);
        position -= mark;
        limit = kept;
        mark = 0;
    }

    private TroupeException endsEarly() {
        return corrupt("a stream ends early");
    }

    private TroupeException tooLarge() {
        return source.failure("it is corrupt, or holds more than 1.75 GiB in one dictionary or batch of values", null);
    }
}
