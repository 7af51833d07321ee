-- Dives, and cracks that a pilot can review. views_seen was always the number of pictures.
CREATE TABLE dives (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL);
UPDATE findings
SET body = json_patch(
  body,
  '{"crack": {"views_seen": null, "source": "MISSION", "station": "", "review": {"state": "UNREVIEWED", "note": ""}}}')
WHERE json_extract(body, '$.crack') IS NOT NULL;
CREATE INDEX findings_by_dive ON findings (json_extract(body, '$.crack.dive'));
CREATE INDEX missions_by_dive ON missions (json_extract(body, '$.brief.dive'));
CREATE INDEX assessments_by_time ON assessments (json_extract(body, '$.time'));
