package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;

/**
 * The count, the mean and the sums of the powers of deviations from it, by the updates of Welford and Pébay, which
 * lose no digits where the mean is large.
 */
final class Moments extends DoubleTuples {
    static final int COUNT = 0;
    static final int MEAN = 1;
    static final int SQUARES = 2;
    static final int CUBES = 3;
    static final int FOURTHS = 4;

    private final boolean higher;
    private final int width;

    /** With {@code higher}, also keeps the third and fourth powers. */
    Moments(boolean higher, Reservation memory) {
        super(width(higher), memory);
        this.higher = higher;
        this.width = width(higher);
    }

    private static int width(boolean higher) {
        return (higher ? FOURTHS : SQUARES) + 1;
    }

    @Override
    void fold(Groups groups, Vector values) {
        int[] ids = groups.ids();
        if (values instanceof DoubleVector numbers) {
            for (int i = 0; i < groups.rowCount(); i++) {
                add(ids[i] * width, numbers.values()[i]);
            }
        } else {
            BytesVector parts = Vectors.flat(values, groups.rowCount(), scratch);
            for (int i = 0; i < groups.rowCount(); i++) {
                merge(ids[i] * width, parts.data(), parts.starts()[i]);
            }
        }
    }

    private void add(int at, double value) {
        double delta = value - cells[at + MEAN];
        double step = delta / ++cells[at + COUNT];
        cells[at + MEAN] += step;
        cells[at + SQUARES] += delta * (delta - step);
        if (higher) {
            double squares = cells[at + SQUARES];
            double cubes = cells[at + CUBES] - 3 * step * squares + delta * (delta * delta - step * step);
            cells[at + CUBES] = cubes;
            cells[at + FOURTHS] = cells[at + FOURTHS]
                    - 4 * step * cubes
                    - 6 * (step * step) * squares
                    + delta * (delta * (delta * delta) - step * (step * step));
        }
    }

    private void merge(int at, byte[] data, int start) {
        double own = cells[at + COUNT];
        if (own == 0) {
            for (int i = 0; i < width; i++) {
                cells[at + i] = field(data, start, i);
            }
            return;
        }
        double other = field(data, start, COUNT);
        double delta = field(data, start, MEAN) - cells[at + MEAN];
        double step = delta / (own + other);
        double squares = field(data, start, SQUARES);
        if (higher) {
            double cubes = field(data, start, CUBES);
            cells[at + FOURTHS] += field(data, start, FOURTHS)
                    + step * step * step * delta * own * other * (own * own - own * other + other * other)
                    + 6 * step * step * (own * own * squares + other * other * cells[at + SQUARES])
                    + 4 * step * (own * cubes - other * cells[at + CUBES]);
            cells[at + CUBES] += cubes
                    + step * step * delta * own * other * (own - other)
                    + 3 * step * (own * squares - other * cells[at + SQUARES]);
        }
        cells[at + SQUARES] = cells[at + SQUARES] + squares + delta * step * own * other;
        cells[at + MEAN] += step * other;
        cells[at + COUNT] += other;
    }
}
