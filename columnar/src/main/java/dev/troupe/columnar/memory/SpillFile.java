package dev.troupe.columnar.memory;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Blocks of bytes that an account keeps on disk until it is closed. There is no file before the first. Thread-safe. */
public final class SpillFile {
    /** Where a block lies. */
    public record Extent(long offset, int length, int checksum) {}

    private final SpillArea area;
    private final Reservation account;
    private @Nullable FileChannel channel;
    private long length;
    private boolean closed;

    SpillFile(SpillArea area, Reservation account) {
        this.area = area;
        this.account = account;
    }

    public Extent append(byte[] block) {
        account.checkWanted();
        try {
            long offset = allot(block.length);
            for (ByteBuffer rest = ByteBuffer.wrap(block); rest.hasRemaining(); ) {
                channel().write(rest, offset + rest.position());
            }
            account.noteSpilled(block.length);
            return new Extent(offset, block.length, Checksum.of(block));
        } catch (IOException e) {
            throw area.failure(account.owner(), e);
        }
    }

    /** A block as it was written. */
    public byte[] read(Extent extent) {
        byte[] block = readPart(extent, 0, extent.length());
        if (Checksum.of(block) != extent.checksum()) {
            throw area.failure(account.owner(), new IOException("A block fails its checksum"));
        }
        return block;
    }

    /** Some bytes of a block, for a reader who will check the whole. */
    public byte[] readPart(Extent extent, int from, int count) {
        account.checkWanted();
        byte[] part = new byte[count];
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(part); rest.hasRemaining(); ) {
                if (channel().read(rest, extent.offset() + from + rest.position()) < 0) {
                    throw new EOFException();
                }
            }
            return part;
        } catch (IOException e) {
            throw area.failure(account.owner(), e);
        }
    }

    synchronized void close() {
        closed = true;
        if (channel != null) {
            area.closed(length);
            try {
                channel.close();
            } catch (IOException _) {
                // Nothing in the file is needed any more.
            }
            channel = null;
        }
    }

    private synchronized long allot(int bytes) throws IOException {
        channel();
        area.take(bytes, account.owner());
        length += bytes;
        return length - bytes;
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (channel == null) {
            channel = area.open();
        }
        return channel;
    }
}
