package dev.troupe.shuffle;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Checksum;
import dev.troupe.columnar.memory.SpillFile;
import dev.troupe.columnar.vector.Batch;
import java.nio.ByteBuffer;
import java.util.List;

/** Up to a batch of rows, which never change. Threads may share a block. */
sealed interface Block {
    /** What the objects around a block's arrays take, roughly. It keeps a great many tiny blocks from being free. */
    int OVERHEAD = 128;

    long bytes();

    /** For readers on the same node, of a block for which there was no room. */
    record Spilled(SpillFile file, SpillFile.Extent extent) implements Block {
        @Override
        public long bytes() {
            return OVERHEAD;
        }
    }

    /** For readers on the same node. */
    record Columns(Batch batch, long bytes) implements Block {}

    /** In the {@link BlockFormat}, in as many pieces as it arrived in, with the checksum that its writer took. */
    record Encoded(List<byte[]> pieces, int checksum) implements Block {
        @Override
        public long bytes() {
            return OVERHEAD + length();
        }

        /** The bytes as they were written. Damage counts as the loss of the block, which is then made again. */
        byte[] whole() {
            byte[] bytes = joined();
            if (Checksum.of(bytes) != checksum) {
                throw new TroupeException(
                        ErrorCode.WORKER_UNAVAILABLE,
                        "A block from another node fails its checksum. Check the memory and the network of the nodes.");
            }
            return bytes;
        }

        private byte[] joined() {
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
