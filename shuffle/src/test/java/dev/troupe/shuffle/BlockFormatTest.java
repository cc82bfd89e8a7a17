package dev.troupe.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BlockFormatTest {
    private final Reservation memory = new MemoryBudget(Long.MAX_VALUE / 2).open("test");

    @Test
    void rowsSurviveBufferingEncodingAndCopying() {
        BlockDecoder decoder = new BlockDecoder(RandomBatches.TYPES, 1000);
        List<ColumnBuffer> buffers = buffers(RandomBatches.TYPES);
        for (int seed = 0; seed < 300; seed++) {
            RandomBatches batches = new RandomBatches(seed);
            List<List<Object>> expected = new ArrayList<>();
            for (int i = 0; i <= seed % 4; i++) {
                Batch batch = batches.next(1 + (seed * 7 + i) % 60);
                expected.addAll(RandomBatches.rows(batch, RandomBatches.TYPES));
                append(buffers, batch);
            }
            List<Vector> views = buffers.stream().map(ColumnBuffer::view).toList();
            int rows = expected.size();
            byte[] block = new BlockEncoder().encode(views, rows);
            Batch copy = Batch.of(
                    rows,
                    views.stream().map(view -> ColumnBuffer.copy(view, rows)).toList());
            buffers.forEach(ColumnBuffer::clear);
            append(buffers, batches.next(50));
            buffers.forEach(ColumnBuffer::clear);

            assertThat(RandomBatches.rows(decoder.decode(block), RandomBatches.TYPES))
                    .isEqualTo(expected);
            assertThat(RandomBatches.rows(copy, RandomBatches.TYPES)).isEqualTo(expected);
        }
    }

    @Test
    void closeNumbersAndRepeatedStringsTakeAByteEach() {
        List<DataType> types = List.of(Primitive.BIGINT, Primitive.STRING);
        long[] days = LongStream.range(0, 1000).map(i -> 20_000 + i % 256).toArray();
        List<ColumnBuffer> buffers = buffers(types);
        for (String text : List.of("the first long string", "the second long string")) {
            append(
                    buffers,
                    Batch.of(
                            1000,
                            List.of(
                                    new LongVector(days, null),
                                    Vectors.constant(Primitive.STRING, Bytes.of(text), 1000))));
        }

        byte[] block = new BlockEncoder()
                .encode(buffers.stream().map(ColumnBuffer::view).toList(), 2000);

        assertThat(block.length).isBetween(2 * 2000, 2 * 2000 + 100);
        assertThat(new BlockDecoder(types, 2000).decode(block).column(1)).isInstanceOf(DictionaryVector.class);
    }

    @Test
    void aDamagedBlockIsRefusedOrSafeToRead() {
        Random random = new Random(1);
        int refused = 0;
        for (int seed = 0; seed < 2000; seed++) {
            List<ColumnBuffer> buffers = buffers(RandomBatches.TYPES);
            append(buffers, new RandomBatches(seed).next(8));
            byte[] block = new BlockEncoder()
                    .encode(buffers.stream().map(ColumnBuffer::view).toList(), 8);
            BlockDecoder decoder = new BlockDecoder(RandomBatches.TYPES, 8);
            byte[] cutShort = Arrays.copyOf(block, random.nextInt(block.length));
            assertThatThrownBy(() -> decoder.decode(cutShort)).hasMessageContaining("damaged");

            block[random.nextInt(block.length)] = (byte) random.nextInt();
            try {
                assertThat(RandomBatches.rows(decoder.decode(block), RandomBatches.TYPES))
                        .hasSizeBetween(1, 8);
            } catch (TroupeException e) {
                assertThat(e).hasMessageContaining("damaged");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private List<ColumnBuffer> buffers(List<DataType> types) {
        return types.stream().map(type -> new ColumnBuffer(type, memory)).toList();
    }

    private static void append(List<ColumnBuffer> buffers, Batch batch) {
        for (int i = 0; i < buffers.size(); i++) {
            buffers.get(i).append(batch.column(i), null, batch.size());
        }
    }
}
