package dev.wrasse.vision;

/** The names that an exported model and the runtime agree on; docs/models.md gives the shapes. */
public final class ModelContract {
  public static final String VERSION = "1";

  public static final String VERSION_KEY = "wrasse.format";
  public static final String TASK_KEY = "wrasse.task";
  public static final String WIDTH_KEY = "wrasse.width";
  public static final String HEIGHT_KEY = "wrasse.height";

  public static final String FRAME = "frame";
  public static final String PREVIOUS = "previous";
  public static final String NEXT = "next";
  public static final String PREVIOUS_WEIGHT = "previous_weight";
  public static final String NEXT_WEIGHT = "next_weight";

  public static final String CLASSES = "classes";
  public static final String CONFIDENCE = "confidence";

  private ModelContract() {}
}
