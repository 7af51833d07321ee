package dev.wrasse.core.fouling;

/** What a stretch of video came to. */
public sealed interface Verdict permits Assessment, Verdict.Unknown {
  /** It neither raises nor clears the flag. */
  record Unknown(Doubt doubt) implements Verdict {}
}
