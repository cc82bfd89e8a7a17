package dev.troupe.shuffle;

import dev.troupe.columnar.vector.Batch;
import java.nio.ByteBuffer;
import java.util.List;

/** Up to a batch of rows, which never change. Threads may share a block. */
sealed interface Block {
    /** What the objects around a block's arrays take, roughly. It keeps a great many tiny blocks from being free. */
    int OVERHEAD = 128;

    long bytes();

    /** For readers on the same node. */
    record Columns(Batch batch, long bytes) implements Block {}

    /** In the {@link BlockFormat}, in as many pieces as it arrived in. */
    record Encoded(List<byte[]> pieces) implements Block {
        @Override
        public long bytes() {
            return OVERHEAD + length();
        }

        byte[] whole() {
            if (pieces.size() == 1) {
                return pieces.getFirst();
            }
            ByteBuffer whole = ByteBuffer.allocate(Math.toIntExact(length()));
            pieces.forEach(whole::put);
            return whole.array();
        }

        private long length() {
            return pieces.stream().mapToLong(piece -> piece.length).sum();
        }
    }
}
