package dev.troupe.runtime.job;

import dev.troupe.job.JobStatus;

/** The next bytes that a job has printed, and its status from before they were read. */
@SuppressWarnings("ArrayRecordComponent")
public record JobOutput(byte[] out, byte[] err, JobStatus status) {
    /** The most that comes of either stream at a time. */
    static final int CHUNK_BYTES = 512 << 10;

    /** Whether more had been printed than fits. */
    public boolean isFull() {
        return out.length == CHUNK_BYTES || err.length == CHUNK_BYTES;
    }

    public boolean isEmpty() {
        return out.length == 0 && err.length == 0;
    }
}
