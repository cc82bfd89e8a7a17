package dev.troupe.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.TroupeException;
import dev.troupe.columnar.block.BlockBuilder;
import dev.troupe.columnar.block.BlockDecoder;
import dev.troupe.columnar.block.BlockEncoder;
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
        BlockBuilder builder = new BlockBuilder(RandomBatches.TYPES, memory);
        for (int seed = 0; seed < 300; seed++) {
            RandomBatches batches = new RandomBatches(seed);
            List<List<Object>> expected = new ArrayList<>();
            for (int i = 0; i <= seed % 4; i++) {
                Batch batch = batches.next(1 + (seed * 7 + i) % 60);
                expected.addAll(RandomBatches.rows(batch, RandomBatches.TYPES));
                append(builder, batch);
            }
            byte[] block = builder.encode(new BlockEncoder());
            Batch copy = builder.copy();
            builder.clear();
            append(builder, batches.next(50));
            builder.clear();

            assertThat(RandomBatches.rows(decoder.decode(block), RandomBatches.TYPES))
                    .isEqualTo(expected);
            assertThat(RandomBatches.rows(copy, RandomBatches.TYPES)).isEqualTo(expected);
        }
    }

    @Test
    void numbersOfEveryWidthSurvive() {
        List<DataType> types = List.of(Primitive.BIGINT);
        Random random = new Random(1);
        BlockEncoder encoder = new BlockEncoder();
        for (int width = 1; width <= Long.SIZE; width++) {
            long base = random.nextLong() >> 1 >> Math.min(width, 62);
            long mask = -1L >>> -width;
            long[] values = LongStream.concat(LongStream.of(0, mask), random.longs(random.nextInt(20)))
                    .map(bits -> base + (bits & mask))
                    .toArray();
            BlockBuilder builder = new BlockBuilder(types, memory);
            append(builder, Batch.of(values.length, List.of(new LongVector(values, null))));

            Vector decoded =
                    new BlockDecoder(types, 100).decode(builder.encode(encoder)).column(0);
            assertThat(((LongVector) decoded).values()).startsWith(values);
        }
    }

    @Test
    void closeNumbersAndRepeatedStringsTakeOnlyTheBitsThatTellThemApart() {
        List<DataType> types = List.of(Primitive.BIGINT, Primitive.STRING);
        long[] days = LongStream.range(0, 1000).map(i -> 20_000 + i % 256).toArray();
        BlockBuilder builder = new BlockBuilder(types, memory);
        for (String text : List.of("the first long string", "the second long string")) {
            append(
                    builder,
                    Batch.of(
                            1000,
                            List.of(
                                    new LongVector(days, null),
                                    Vectors.constant(Primitive.STRING, Bytes.of(text), 1000))));
        }

        byte[] block = builder.encode(new BlockEncoder());

        assertThat(block.length).isBetween(2000 * (8 + 1) / 8, 2000 * (8 + 1) / 8 + 120);
        assertThat(new BlockDecoder(types, 2000).decode(block).column(1)).isInstanceOf(DictionaryVector.class);
    }

    @Test
    void aDamagedBlockIsRefusedOrSafeToRead() {
        Random random = new Random(1);
        int refused = 0;
        for (int seed = 0; seed < 2000; seed++) {
            BlockBuilder builder = new BlockBuilder(RandomBatches.TYPES, memory);
            append(builder, new RandomBatches(seed).next(8));
            byte[] block = builder.encode(new BlockEncoder());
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

    private static void append(BlockBuilder builder, Batch batch) {
        builder.append(batch, null, batch.size());
    }
}
