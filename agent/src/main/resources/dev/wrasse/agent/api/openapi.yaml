openapi: 3.0.3
info:
  title: Wrasse
  version: "1"
  description: |
    Send `Authorization: Bearer TOKEN`. The read-only token may use GET alone. Requests from another
    origin get 403. Bodies are JSON objects of up to 64 kB. What is not known is null, never zero.
    An agent serves the paths tagged with its own job, and those tagged `both`.
servers: [{ url: /api }]
security: [{ token: [] }]
paths:
  /openapi.yaml:
    get: { tags: [both], summary: This description, responses: { "200": { description: YAML } } }
  /status:
    get: { tags: [both], summary: What the agent sees now, responses: { "200": { $ref: "#/components/responses/Status" } } }
  /events:
    get:
      tags: [both]
      summary: The status three times a second, as server-sent events named `status`, to 16 clients at most
      responses:
        "200": { description: An endless stream, content: { text/event-stream: { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Error" }
  /frame:
    get:
      tags: [both]
      summary: The latest analysed frame. It waits up to 1 s for one other than `after`, then answers 409
      parameters:
        - { name: after, in: query, schema: { type: integer } }
        - { $ref: "#/components/parameters/Width" }
        - { name: quality, in: query, schema: { type: integer, minimum: 10, maximum: 95, default: 70 } }
        - { name: overlay, in: query, schema: { type: integer, enum: [0, 1], default: 1 } }
      responses:
        "200":
          description: A JPEG
          headers: { Wrasse-Frame: { schema: { type: integer } }, Wrasse-Age-Ms: { schema: { type: integer } } }
          content: { image/jpeg: {} }
        default: { $ref: "#/components/responses/Error" }
  /files/{path}:
    get:
      tags: [both]
      summary: A picture or recording that another answer names. With `width`, a picture comes as a smaller JPEG
      parameters:
        - { name: path, in: path, required: true, description: It may hold slashes, schema: { type: string } }
        - { $ref: "#/components/parameters/Width" }
      responses: { "200": { description: The file }, default: { $ref: "#/components/responses/Error" } }
  /logs:
    get:
      tags: [both]
      summary: The latest `lines` events, or up to 1000 after a cursor
      parameters:
        - { name: after, in: query, description: The last answer's cursor, schema: { type: integer } }
        - { name: lines, in: query, schema: { type: integer, maximum: 1000, default: 100 } }
        - { name: level, in: query, schema: { type: string, enum: [debug, info, warn, error] } }
        - { name: component, in: query, description: Names with commas between, schema: { type: string } }
        - { name: wait_s, in: query, schema: { type: integer, maximum: 10, default: 0 } }
      responses:
        "200": { description: Events, content: { application/json: { schema: { $ref: "#/components/schemas/LogPage" } } } }
        default: { $ref: "#/components/responses/Error" }
  /report:
    get:
      tags: [both]
      summary: A report, as `wrasse report` writes it
      parameters:
        - { name: kind, in: query, required: true, schema: { type: string, enum: [mission, dive, turbine, compare] } }
        - { name: id, in: query, description: The latest by default, schema: { type: integer } }
        - { name: other, in: query, description: The mission to compare with, schema: { type: integer } }
        - { name: from, in: query, schema: { type: string, format: date } }
        - { name: to, in: query, schema: { type: string, format: date } }
        - { name: format, in: query, schema: { type: string, enum: [html, csv, json], default: html } }
      responses: { "200": { description: The file }, default: { $ref: "#/components/responses/Error" } }
  /findings:
    get:
      tags: [both]
      summary: Findings, newest first
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Before" }]
      responses: { "200": { $ref: "#/components/responses/Findings" } }
    post:
      tags: [dam]
      summary: Record and confirm the crack at a point of the live picture
      parameters: [{ $ref: "#/components/parameters/Once" }]
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { target: { $ref: "#/components/schemas/Spot" }, note: { type: string } } }
      responses: { "200": { $ref: "#/components/responses/Finding" }, default: { $ref: "#/components/responses/Error" } }
  /findings/{id}:
    post:
      tags: [dam]
      summary: Review a crack. Keys that are left out keep their values
      parameters: [{ $ref: "#/components/parameters/Id" }]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                state: { type: string, enum: [UNREVIEWED, CONFIRMED, DISMISSED] }
                note: { type: string, maxLength: 2000 }
                station: { type: string, maxLength: 200 }
                same_as: { type: integer, description: The same crack's earlier finding; 0 unlinks }
      responses: { "200": { $ref: "#/components/responses/Finding" }, default: { $ref: "#/components/responses/Error" } }
  /missions:
    get:
      tags: [dam]
      summary: Missions, newest first
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Before" }]
      responses:
        "200":
          description: Missions
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Mission" } } } }
    post:
      tags: [dam]
      summary: Start a mission. This moves the vehicle
      parameters: [{ $ref: "#/components/parameters/Once" }]
      requestBody: { $ref: "#/components/requestBodies/Order" }
      responses: { "200": { $ref: "#/components/responses/Mission" }, default: { $ref: "#/components/responses/Error" } }
  /missions/defaults:
    get:
      tags: [dam]
      summary: The site's own order, which fills in whatever a request leaves out
      responses: { "200": { description: An order, content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } } }
  /missions/preview:
    post:
      tags: [dam]
      summary: Plan a mission without flying it
      requestBody: { $ref: "#/components/requestBodies/Order" }
      responses:
        "200": { description: The plan, content: { application/json: { schema: { $ref: "#/components/schemas/Preview" } } } }
        default: { $ref: "#/components/responses/Error" }
  /missions/abort:
    post: { tags: [dam], summary: Hand the vehicle back, responses: { "200": { description: "`was_running`" } } }
  /missions/{id}:
    get:
      tags: [dam]
      summary: One mission
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses: { "200": { $ref: "#/components/responses/Mission" }, default: { $ref: "#/components/responses/Error" } }
  /missions/{id}/follow:
    post:
      tags: [dam]
      summary: Fly the views that this mission's survey proposed. This moves the vehicle
      parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Once" }]
      responses: { "200": { $ref: "#/components/responses/Mission" }, default: { $ref: "#/components/responses/Error" } }
  /dives:
    get:
      tags: [dam]
      summary: Dives, newest first
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Before" }]
      responses: { "200": { description: "Dives, each with its area seen and its track" } }
    post:
      tags: [dam]
      summary: End any open dive, and start one
      parameters: [{ $ref: "#/components/parameters/Once" }]
      requestBody: { $ref: "#/components/requestBodies/Dive" }
      responses: { "200": { description: The dive }, default: { $ref: "#/components/responses/Error" } }
  /dives/current:
    post:
      tags: [dam]
      summary: Set the open dive's name, station or water level
      requestBody: { $ref: "#/components/requestBodies/Dive" }
      responses: { "200": { description: The dive }, default: { $ref: "#/components/responses/Error" } }
  /dives/end:
    post: { tags: [dam], summary: End the open dive, responses: { "200": { description: "`was_open`" } } }
  /dives/{id}/findings:
    get:
      tags: [dam]
      summary: A dive's cracks, oldest first
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses: { "200": { $ref: "#/components/responses/Findings" } }
  /assessments:
    get:
      tags: [turbine]
      summary: One assessment for each quarter of an hour, newest first
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Before" }]
      responses: { "200": { description: "Each has `id`, `time` and `assessment`" } }
  /metrics:
    get: { tags: [turbine], summary: Prometheus gauges, responses: { "200": { description: Text } } }
  /turbine/samples:
    post:
      tags: [turbine]
      summary: Save overlays to commission by
      responses: { "200": { description: "`pictures` as paths on the agent's computer, and `files` for /files" }, default: { $ref: "#/components/responses/Error" } }
  /turbine/accept:
    post: { tags: [turbine], summary: Accept the samples, responses: { "200": { $ref: "#/components/responses/Turbine" }, default: { $ref: "#/components/responses/Error" } } }
  /turbine/assess:
    post: { tags: [turbine], summary: Finish the current assessment early, responses: { "200": { $ref: "#/components/responses/Turbine" } } }
  /turbine/raise:
    post: { tags: [turbine], summary: Raise the flag, responses: { "200": { $ref: "#/components/responses/Turbine" } } }
  /turbine/acknowledge:
    post: { tags: [turbine], summary: Mark a raised flag as known, responses: { "200": { $ref: "#/components/responses/Turbine" } } }
  /turbine/cleaned:
    post: { tags: [turbine], summary: Lower the flag and restart the trend, responses: { "200": { $ref: "#/components/responses/Turbine" } } }
  /turbine/force:
    post:
      tags: [turbine]
      summary: Hold an output for a PLC check
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [output, label]
              properties:
                output: { type: string, enum: [RAISED, CLEAR, UNHEALTHY] }
                label: { type: string, maxLength: 200 }
                seconds: { type: number, maximum: 3600, default: 60 }
      responses: { "200": { $ref: "#/components/responses/Turbine" }, default: { $ref: "#/components/responses/Error" } }
  /turbine/record:
    post:
      tags: [turbine]
      summary: Record video and stator samples
      requestBody:
        content: { application/json: { schema: { type: object, properties: { seconds: { type: number, minimum: 1, maximum: 3600, default: 60 } } } } }
      responses: { "200": { description: "`video`, a path for /files" }, default: { $ref: "#/components/responses/Error" } }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    Id: { name: id, in: path, required: true, schema: { type: integer } }
    Limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
    Before: { name: before, in: query, description: An id to start below, schema: { type: integer } }
    Width: { name: width, in: query, schema: { type: integer, minimum: 80, maximum: 1920 } }
    Once:
      name: Idempotency-Key
      in: header
      description: A repeat of one of the last 200 keys gets the first answer and does nothing
      schema: { type: string }
  requestBodies:
    Order: { content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } }
    Dive:
      content:
        application/json:
          schema: { type: object, properties: { name: { type: string }, station: { type: string }, water_level_m: { type: number } } }
  responses:
    Error:
      description: 400 for bad input, 401 for a wrong token, 409 for a request that can't be done now
      content: { application/json: { schema: { type: object, properties: { error: { type: string } } } } }
    Status: { description: The status, content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } } }
    Turbine: { description: The turbine's status, content: { application/json: { schema: { $ref: "#/components/schemas/TurbineStatus" } } } }
    Mission: { description: The mission, content: { application/json: { schema: { $ref: "#/components/schemas/Mission" } } } }
    Finding: { description: The finding, content: { application/json: { schema: { $ref: "#/components/schemas/Finding" } } } }
    Findings:
      description: Findings
      content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Finding" } } } }
  schemas:
    Spot:
      type: object
      description: Shares of the picture, from its top left
      properties: { across: { type: number }, down: { type: number } }
    Point:
      type: object
      description: Metres from the target, along the face and out from it
      properties: { x: { type: number }, y: { type: number } }
    Estimate:
      type: object
      properties: { value: { type: number }, low: { type: number }, high: { type: number } }
    Order:
      type: object
      properties:
        mode: { type: string, enum: [GUIDED, ASSISTED] }
        target: { $ref: "#/components/schemas/Spot" }
        target_m: { type: array, nullable: true, items: { type: number }, description: "A preview's, in place of `target`" }
        radius_m: { type: number, minimum: 0.3, maximum: 10 }
        views: { type: integer, minimum: 3, maximum: 15 }
        from_deg: { type: number }
        to_deg: { type: number }
        slope_deg: { type: number, minimum: 30, maximum: 90 }
        blocked: { type: array, items: { type: object, properties: { from_deg: { type: number }, to_deg: { type: number } } } }
        keep_outs:
          type: array
          items: { type: object, properties: { along_m: { type: number }, out_m: { type: number }, down_m: { type: number }, radius_m: { type: number } } }
        range_m: { type: number, nullable: true }
        name: { type: string, nullable: true, maxLength: 200 }
    Preview:
      type: object
      properties:
        target: { $ref: "#/components/schemas/Spot" }
        target_m: { type: array, items: { type: number } }
        vehicle: { $ref: "#/components/schemas/Point" }
        viewpoints: { type: array, items: { $ref: "#/components/schemas/Point" } }
        path: { type: array, items: { $ref: "#/components/schemas/Point" } }
        assumptions: { type: array, items: { type: string } }
        preflight: { type: array, items: { type: string } }
    Measurement:
      type: object
      nullable: true
      properties:
        unit: { type: string, enum: [mm, px] }
        length: { $ref: "#/components/schemas/Estimate" }
        unseen_length: { type: number }
        open_ended: { type: boolean }
        width: { $ref: "#/components/schemas/Estimate" }
        max_width: { $ref: "#/components/schemas/Estimate" }
        below_resolution: { type: boolean }
        resolving_range_m: { type: number, nullable: true }
        orientation_deg: { type: number }
        grade: { type: string, nullable: true, enum: [FINE, MEDIUM, WIDE, null] }
        profile: { type: array, items: { type: object, properties: { along: { type: number }, width: { type: number } } } }
    Mission:
      type: object
      properties:
        id: { type: integer }
        name: { type: string }
        started_at: { type: string, format: date-time }
        outcome: { type: string, enum: [RUNNING, COMPLETED, DEGRADED, HANDED_BACK, INTERRUPTED] }
        reason: { type: string, nullable: true }
        assumptions: { type: array, items: { type: string } }
        views: { type: array, items: { type: object } }
        finding: { type: integer, nullable: true }
        survey:
          type: object
          nullable: true
          properties:
            pictures: { type: array, items: { type: string } }
            recovered_share: { type: number }
            unseen_share: { type: number }
            smallest_width_mm: { type: number, nullable: true }
            measurement: { $ref: "#/components/schemas/Measurement" }
            proposal: { type: object, nullable: true, properties: { reason: { type: string }, arc: { type: object, nullable: true } } }
    Finding:
      type: object
      properties:
        id: { type: integer }
        recorded_at: { type: string, format: date-time }
        pictures: { type: array, items: { type: string } }
        fouling: { type: object, description: The assessment that raised the flag }
        crack:
          type: object
          properties:
            source: { type: string, enum: [LIVE, MISSION, PILOT] }
            dive: { type: integer, nullable: true }
            station: { type: string }
            depth_m: { type: number, nullable: true }
            elevation_m: { type: number, nullable: true }
            camera: { type: object, nullable: true }
            mission: { type: integer, nullable: true }
            measurement: { $ref: "#/components/schemas/Measurement" }
            review: { type: object, properties: { state: { type: string }, note: { type: string }, same_as: { type: integer, nullable: true } } }
    LogPage:
      type: object
      properties:
        cursor: { type: integer }
        lost: { type: boolean, description: Rotation has deleted events since `after` }
        events:
          type: array
          items:
            type: object
            properties: { seq: { type: integer }, time: { type: string }, level: { type: string }, component: { type: string }, message: { type: string }, fields: { type: object } }
    TurbineStatus:
      type: object
      nullable: true
      properties:
        status: { type: string, enum: [OK, UNKNOWN, UNCOMMISSIONED, FORCED] }
        reason: { type: string, nullable: true }
        flag: { type: string, enum: [UNKNOWN, CLEAR, RAISED] }
        acknowledged: { type: boolean }
        coverage_percent: { type: number, nullable: true }
        assessment: { type: object, nullable: true }
        trend_points_per_day: { type: object }
        data_age_s: { type: number, nullable: true }
        stator: { type: object }
    Status:
      type: object
      properties:
        job: { type: string, enum: [dam, turbine] }
        uptime_s: { type: number }
        camera: { type: object, properties: { health: { type: string, enum: [LIVE, FROZEN, LOST] } } }
        model: { type: object, properties: { provider: { type: string }, passed_over: { type: array, items: { type: string } } } }
        warnings: { type: array, items: { type: string } }
        recording: { type: string, nullable: true }
        revisions: { type: object, description: A number for each table that changes when the table does }
        turbine: { $ref: "#/components/schemas/TurbineStatus" }
        dam:
          type: object
          nullable: true
          properties:
            vehicle: { type: object, nullable: true }
            preflight: { type: array, items: { type: string } }
            sensors: { type: object, additionalProperties: { type: boolean } }
            cracks:
              type: object
              properties:
                status: { type: string, enum: [OK, UNKNOWN] }
                regions: { type: array, maxItems: 8, items: { type: object } }
                range_m: { type: number, nullable: true }
                smallest_width_mm: { type: number, nullable: true }
            dive: { type: object, nullable: true }
            mission: { type: object, nullable: true }
