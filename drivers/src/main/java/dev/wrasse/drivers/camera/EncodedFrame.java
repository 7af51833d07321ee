package dev.wrasse.drivers.camera;

/**
 * One frame as the camera compressed it.
 *
 * @param setup the codec's parameter sets, which a file needs before its first frame
 * @param decodeS and {@code showS} are by the stream's own clock, or NaN
 * @param arrivedS on the monotonic clock
 */
@SuppressWarnings("ArrayRecordComponent") // Only passed along, never compared.
record EncodedFrame(
    int codecId,
    byte[] setup,
    byte[] bytes,
    boolean key,
    double decodeS,
    double showS,
    double arrivedS) {}
