openapi: 3.0.3
info:
  title: Streetscribe
  version: '1'
  description: 'The API that the pages use. Scripts send `Authorization: Bearer TOKEN`.
    A write that is sent again with the same `Idempotency-Key` header is carried out
    once. Unknown fields and query parameters are refused.'
paths:
  /api/chunks/{chunk_id}/close:
    post:
      operationId: postCloseChunk
      summary: Close a chunk and draw its sample (reviewer)
      parameters:
      - in: path
        name: chunk_id
        schema:
          type: integer
        required: true
      tags:
      - chunks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/disputes/{dispute_id}/decision:
    post:
      operationId: postDecision
      summary: Decide a dispute (admin)
      parameters:
      - in: path
        name: dispute_id
        schema:
          type: integer
        required: true
      tags:
      - disputes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/activity:
    post:
      operationId: postEditActivity
      summary: Report activity in an edit
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      tags:
      - edits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActivityRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/lookup:
    post:
      operationId: postEditLookup
      summary: Find a character by its shape, in a box or a sketch
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LookupRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/names:
    get:
      operationId: getEditCompletions
      description: 'At most eight: those that begin with the text, then those that
        contain it. A lease that has ended gets none.'
      summary: Complete typed text from the known names
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      - in: query
        name: text
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: What has been typed so far.
        required: true
      tags:
      - names
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Completions'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/read:
    post:
      operationId: postEditRead
      description: With neither `box` nor `stroke`, it only loads the model and the
        photo.
      summary: Read the line in a box, under a click or along a stroke
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      tags:
      - reading
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PointingRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reading'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/read-name:
    post:
      operationId: postEditReadName
      description: Without `strokes`, it only loads the model and finds the photo's
        text.
      summary: Read the name under a tap or along strokes, and find the known names
        like it
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      tags:
      - reading
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NamePromptRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NameOffers'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/save:
    post:
      operationId: postSaveEdit
      summary: Save the edited label as a revision; safe to repeat
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      tags:
      - edits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevisionRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Saved'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/edits/{edit_id}/suggest-fields:
    post:
      operationId: postEditSuggestFields
      description: It fills in what a line lists as `suggested`, or without that list,
        what it lacks.
      summary: Suggest the fields and signs of a photo's lines
      parameters:
      - in: path
        name: edit_id
        schema:
          type: integer
        required: true
      tags:
      - fields
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinesToDescribeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Descriptions'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/email:
    put:
      operationId: putEmail
      summary: Set where your reset links go
      tags:
      - passwords
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmailChangeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/faults/{fault_id}/dispute:
    post:
      operationId: postDispute
      summary: Dispute a fault in your work
      parameters:
      - in: path
        name: fault_id
        schema:
          type: integer
        required: true
      tags:
      - disputes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DisputeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/images/{image_id}:
    get:
      operationId: getImage
      summary: An image with its labels, blurs and history (admin)
      parameters:
      - in: path
        name: image_id
        schema:
          type: integer
        required: true
      tags:
      - images
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImageDetail'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/jobs/{job_id}:
    get:
      operationId: getJob
      summary: A job's progress and report (admin)
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/jobs/{job_id}/cancel:
    post:
      operationId: postJobCancel
      summary: Cancel a job (admin)
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/jobs/{job_id}/download:
    get:
      operationId: getDownload
      summary: Download an export (admin)
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      tags:
      - exports
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/jobs/{job_id}/retry:
    post:
      operationId: postJobRetry
      summary: Try a job again (admin)
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/join/{secret}:
    get:
      operationId: getJoin
      summary: What an invitation offers
      parameters:
      - in: path
        name: secret
        schema:
          type: string
        required: true
      tags:
      - invitations
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Offer'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postJoin
      summary: Join with a new account
      parameters:
      - in: path
        name: secret
        schema:
          type: string
        required: true
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignUpRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    put:
      operationId: putJoin
      summary: Join with the account that is signed in
      parameters:
      - in: path
        name: secret
        schema:
          type: string
        required: true
      tags:
      - invitations
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/labels/{label_id}/examples:
    post:
      operationId: postExamples
      summary: Use a label, or one of its lines, as an example (admin)
      parameters:
      - in: path
        name: label_id
        schema:
          type: integer
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewExampleRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Example'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/labels/{label_id}/lines/{position}:
    patch:
      operationId: patchLine
      description: The label may have been edited since, as long as this line has
        not.
      summary: Change one line's text, flag, fields or sign, as a revision (reviewer)
      parameters:
      - in: path
        name: label_id
        schema:
          type: integer
        required: true
      - in: path
        name: position
        schema:
          type: integer
        required: true
      tags:
      - lines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLineChangeRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FoundLine'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/labels/{label_id}/lines/{position}/crop:
    get:
      operationId: getLineCrop
      summary: One line's pixels, straightened (reviewer)
      parameters:
      - in: path
        name: label_id
        schema:
          type: integer
        required: true
      - in: path
        name: position
        schema:
          type: integer
        required: true
      tags:
      - lines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/labels/{label_id}/restore:
    post:
      operationId: postRestore
      summary: Make an earlier annotation current again, as a revision (admin)
      parameters:
      - in: path
        name: label_id
        schema:
          type: integer
        required: true
      tags:
      - edits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestoreRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Saved'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/activity:
    post:
      operationId: postLabellingActivity
      summary: Report activity and renew the lease
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActivityRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/draft:
    put:
      operationId: putDraft
      summary: Save unfinished work
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DraftRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/lookup:
    post:
      operationId: postLookup
      summary: Find a character by its shape, in a box or a sketch
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LookupRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/names:
    get:
      operationId: getCompletions
      description: 'At most eight: those that begin with the text, then those that
        contain it. A lease that has ended gets none.'
      summary: Complete typed text from the known names
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      - in: query
        name: text
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: What has been typed so far.
        required: true
      tags:
      - names
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Completions'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/question:
    post:
      operationId: postAsk
      summary: Ask about the task, which comes back with the answer; safe to repeat
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewQuestionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/read:
    post:
      operationId: postRead
      description: With neither `box` nor `stroke`, it only loads the model and the
        photo.
      summary: Read the line in a box, under a click or along a stroke
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - reading
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PointingRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reading'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/read-name:
    post:
      operationId: postReadName
      description: Without `strokes`, it only loads the model and finds the photo's
        text.
      summary: Read the name under a tap or along strokes, and find the known names
        like it
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - reading
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NamePromptRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NameOffers'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/skip:
    post:
      operationId: postSkip
      summary: Leave the task to others
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SkipRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/submit:
    post:
      operationId: postSubmit
      summary: Submit the label; safe to repeat
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SubmissionRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/leases/{lease_id}/suggest-fields:
    post:
      operationId: postSuggestFields
      description: It fills in what a line lists as `suggested`, or without that list,
        what it lacks.
      summary: Suggest the fields and signs of a photo's lines
      parameters:
      - in: path
        name: lease_id
        schema:
          type: integer
        required: true
      tags:
      - fields
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinesToDescribeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Descriptions'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/password:
    put:
      operationId: putPassword
      summary: Change your password, which ends your other sessions and revokes your
        API tokens
      tags:
      - passwords
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordChangeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}:
    get:
      operationId: getCurrentPhoto
      summary: The photo's address as it is now; 404 if you may no longer see it
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - photos
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CurrentPhoto'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/covers:
    post:
      operationId: postCovers
      summary: Blur a face or a plate that was missed, in a photo that you were given
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - blurs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCoverRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CurrentPhoto'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/covers/{cover}:
    delete:
      operationId: deleteCover
      summary: Undo a blur (admin, or its author within the task)
      parameters:
      - in: path
        name: cover
        schema:
          type: string
        required: true
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - blurs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/crop:
    get:
      operationId: getCrop
      summary: A part of the photo, at most 480 pixels a side
      parameters:
      - in: query
        name: height
        schema:
          type: integer
          minimum: 1
        required: true
      - in: path
        name: key
        schema:
          type: string
        required: true
      - in: query
        name: width
        schema:
          type: integer
          minimum: 1
        required: true
      - in: query
        name: x
        schema:
          type: integer
          minimum: 0
        required: true
      - in: query
        name: y
        schema:
          type: integer
          minimum: 0
        required: true
      tags:
      - photos
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/edits:
    post:
      operationId: postEdits
      summary: Open a photo's current label to edit it (reviewer)
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - edits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LabelKindRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Edit'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/file:
    get:
      operationId: getPhoto
      summary: 'The photo: upright, blurred and without metadata'
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - photos
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/*:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/kept-covers:
    post:
      operationId: postKeptCovers
      summary: Confirm blurs that others have made (admin)
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - blurs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeptCoversRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/original:
    get:
      operationId: getOriginal
      summary: The file as it was uploaded, with its faces and metadata (admin)
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - photos
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/thumbnail:
    get:
      operationId: getThumbnail
      summary: A small copy of the photo
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - photos
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/photos/{key}/unblurred:
    get:
      operationId: getUnblurred
      summary: The upright photo without its blurs, to judge them by (admin)
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - photos
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/*:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects:
    get:
      operationId: getProjects
      summary: Your projects
      tags:
      - projects
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Project'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postProjects
      summary: Create a project (site admin)
      tags:
      - projects
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProjectRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Project'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}:
    get:
      operationId: getProject
      summary: A project and its settings
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - projects
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectDetail'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: patchProject
      summary: Change settings (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - projects
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedProjectChangeRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Project'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/adjustments:
    post:
      operationId: postAdjustments
      summary: Add to somebody's pay, or deduct from it (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - payroll
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustmentRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/archive:
    put:
      operationId: putArchive
      summary: 'Archive the project: read-only, and seen by admins alone (admin)'
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - ending
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteArchive
      summary: Take the project out of the archive (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - ending
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/audit:
    get:
      operationId: getAudit
      summary: Who changed what, newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: topic
        schema:
          enum:
          - people
          - privacy
          - pay
          - policy
          - verdicts
          - edits
          - models
          type: string
          minLength: 1
      tags:
      - audit
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditEntryPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/blur-reviews:
    get:
      operationId: getBlurReviews
      summary: Photos in which somebody's blurs hide text or much of the picture (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - blurs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BlurReviewPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/blurring:
    post:
      operationId: postBlurring
      summary: Try again to blur the photos that wait (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - blurs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteBlurring
      summary: Declare the photos that wait anonymous as they are (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - blurs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/bucket-imports:
    post:
      operationId: postBucketImport
      summary: Import the photos and labels below an S3 prefix (site admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - imports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BucketRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/chunks:
    get:
      operationId: getChunks
      summary: Chunks and their rounds, newest first (reviewer)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - chunks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChunkPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/claim:
    post:
      operationId: postClaim
      summary: Take a task, or get back those you hold
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClaimRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Assignments'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteClaim
      summary: Give back the tasks you hold; their drafts stay
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/columns:
    get:
      operationId: getColumns
      summary: The photos' further columns (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - columns
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Column'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postColumns
      summary: Add or update columns from a sheet (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - columns
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ColumnSheetRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ColumnReport'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/columns/remove:
    post:
      operationId: postRemoveColumn
      summary: Delete a column (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - columns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ColumnNameRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/contributions:
    post:
      operationId: postContributions
      summary: Add photos of your own, if an admin has allowed it
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FilesRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contribution'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/dashboard:
    get:
      operationId: getDashboard
      summary: Hours and money by day, unit costs, backlog and forecast (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - costs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dashboard'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/deletion:
    get:
      operationId: getDeletion
      summary: What deleting the project would lose (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - ending
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Stakes'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postDeletion
      description: The job goes with the project, so it answers 404 once it is done.
      summary: Delete the project and its files, for good (site admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - ending
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeletionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/disputes:
    get:
      operationId: getDisputes
      summary: Disputed faults, newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: state
        schema:
          enum:
          - open
          - upheld
          - overturned
          type: string
          minLength: 1
      tags:
      - disputes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FeedbackPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/examples/{example_id}:
    delete:
      operationId: deleteExample
      summary: Remove an example (admin)
      parameters:
      - in: path
        name: example_id
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/exports:
    post:
      operationId: postExports
      summary: Export the data set (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - exports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExportOptionsRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/feedback:
    get:
      operationId: getFeedback
      summary: The faults found in your work, newest first
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - disputes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FeedbackPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/field-counts:
    get:
      operationId: getFieldCounts
      summary: Count each field's values in the accepted labels (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - fields
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FieldCounts'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/fonts:
    post:
      operationId: postFonts
      summary: Add a font to the index of characters (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewFontRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Font'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/fonts/{font_id}:
    delete:
      operationId: deleteFont
      summary: Remove a font (admin)
      parameters:
      - in: path
        name: font_id
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/glyphs:
    get:
      operationId: getGlyphs
      summary: The added fonts, and what is indexed (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Glyphs'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/gold:
    get:
      operationId: getGold
      summary: Gold labels, and how people do on them (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - gold
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GoldPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/gold/add:
    post:
      operationId: postAddGold
      description: A random choice takes labels that a reviewer has seen first.
      summary: Make accepted labels gold (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - gold
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChoiceRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/gold/retire:
    post:
      operationId: postRetireGold
      summary: Test nobody against these labels any more (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - gold
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetirementRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/guidelines:
    get:
      operationId: getGuidelines
      summary: The guidelines and their examples
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guidelines'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/guidelines/seen:
    put:
      operationId: putSeenGuidelines
      summary: Say that you have seen this version
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuidelinesVersionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/hours:
    get:
      operationId: getHours
      summary: Hours and cost by person and activity (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - costs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hours'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/images:
    get:
      operationId: getImages
      summary: Images, by default the newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: column
        schema:
          type: string
          minLength: 1
          maxLength: 100
        description: One that it has a value in.
      - in: query
        name: kind
        schema:
          enum:
          - full
          - weak
          - confirm
          type: string
          minLength: 1
        description: Of its label or task.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: query
        name: person
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: Somebody who labelled, edited or added it.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: sort
        schema:
          type: string
          minLength: 1
          default: -added
          pattern: ^-?(added|path|lines|accepted|column:.{1,100})$
        description: added, path, lines, accepted or column:NAME. With -, highest
          first.
      - in: query
        name: split
        schema:
          enum:
          - train
          - val
          - test
          type: string
          minLength: 1
      - in: query
        name: stage
        schema:
          enum:
          - blurring
          - blurred
          - untouched
          - in_work
          - rework
          - in_review
          - weak
          - flagged
          - full
          - gold
          type: string
          minLength: 1
      - in: query
        name: tag
        schema:
          type: string
          minLength: 1
          maxLength: 50
      - in: query
        name: text
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: Part of its path or of an accepted line, or its short id.
      - in: query
        name: value
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: That value.
      - in: query
        name: value_from
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: In the order of text.
      - in: query
        name: value_to
        schema:
          type: string
          minLength: 1
          maxLength: 500
      tags:
      - images
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CardPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/images/blur:
    post:
      operationId: postBlur
      summary: Blur photos that were declared anonymous after all (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - blurs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImagesRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/images/count:
    get:
      operationId: getImageCount
      summary: Count the images that match (admin)
      parameters:
      - in: query
        name: column
        schema:
          type: string
          minLength: 1
          maxLength: 100
        description: One that it has a value in.
      - in: query
        name: kind
        schema:
          enum:
          - full
          - weak
          - confirm
          type: string
          minLength: 1
        description: Of its label or task.
      - in: query
        name: person
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: Somebody who labelled, edited or added it.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: split
        schema:
          enum:
          - train
          - val
          - test
          type: string
          minLength: 1
      - in: query
        name: stage
        schema:
          enum:
          - blurring
          - blurred
          - untouched
          - in_work
          - rework
          - in_review
          - weak
          - flagged
          - full
          - gold
          type: string
          minLength: 1
      - in: query
        name: tag
        schema:
          type: string
          minLength: 1
          maxLength: 50
      - in: query
        name: text
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: Part of its path or of an accepted line, or its short id.
      - in: query
        name: value
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: That value.
      - in: query
        name: value_from
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: In the order of text.
      - in: query
        name: value_to
        schema:
          type: string
          minLength: 1
          maxLength: 500
      tags:
      - images
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/images/erase:
    post:
      operationId: postErase
      summary: Erase photos and their labels for good (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - images
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImagesRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/images/ids:
    get:
      operationId: getImageIds
      summary: The ids of all images that match, for a bulk action (admin)
      parameters:
      - in: query
        name: column
        schema:
          type: string
          minLength: 1
          maxLength: 100
        description: One that it has a value in.
      - in: query
        name: kind
        schema:
          enum:
          - full
          - weak
          - confirm
          type: string
          minLength: 1
        description: Of its label or task.
      - in: query
        name: person
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: Somebody who labelled, edited or added it.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: split
        schema:
          enum:
          - train
          - val
          - test
          type: string
          minLength: 1
      - in: query
        name: stage
        schema:
          enum:
          - blurring
          - blurred
          - untouched
          - in_work
          - rework
          - in_review
          - weak
          - flagged
          - full
          - gold
          type: string
          minLength: 1
      - in: query
        name: tag
        schema:
          type: string
          minLength: 1
          maxLength: 50
      - in: query
        name: text
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: Part of its path or of an accepted line, or its short id.
      - in: query
        name: value
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: That value.
      - in: query
        name: value_from
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: In the order of text.
      - in: query
        name: value_to
        schema:
          type: string
          minLength: 1
          maxLength: 500
      tags:
      - images
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Images'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/images/tag:
    post:
      operationId: postTag
      summary: Tag images, or untag them (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - images
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TaggingRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/invitations:
    get:
      operationId: getInvitations
      summary: Invitations that still work (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - invitations
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Invitation'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postInvitations
      summary: Invite by link (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InviteRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Link'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/invitations/{invitation_id}:
    delete:
      operationId: deleteInvitation
      summary: Revoke an invitation (admin)
      parameters:
      - in: path
        name: invitation_id
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - invitations
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/jobs:
    get:
      operationId: getJobs
      summary: Jobs (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
        description: Such as import or train; docs/api.md lists them.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/late-work:
    get:
      operationId: getLateWork
      summary: 'Work submitted after its task had passed on: yours, or for an admin
        everybody''s'
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - leases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LateWorkPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/learning:
    get:
      operationId: getLearning
      summary: F against man-hours, and what has been scored (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - planning
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Learning'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/lettering:
    post:
      operationId: postLettering
      summary: Cut the characters out of new full labels, for searching (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/lines:
    get:
      operationId: getLines
      summary: Search the lines of all current labels (reviewer)
      parameters:
      - in: query
        name: after
        schema:
          type: string
          minLength: 1
          pattern: ^[0-9]{1,19}$
        description: The `next` of the page before.
      - in: query
        name: check
        schema:
          enum:
          - outside_set
          - mixed_width
          - stray_space
          - letter_in_number
          - too_long
          - doubled
          - spelling
          type: string
          minLength: 1
        description: One that the line fails.
      - in: query
        name: chunk
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: field
        schema:
          type: string
          minLength: 1
          maxLength: 100
        description: The id of a field of lines.
      - in: query
        name: illegible
        schema:
          type: boolean
          nullable: true
      - in: query
        name: kind
        schema:
          enum:
          - full
          - weak
          type: string
          default: full
          minLength: 1
        description: A weak label has keywords.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: query
        name: max_disagreement
        schema:
          type: integer
          maximum: 65535
          minimum: 0
      - in: query
        name: max_height
        schema:
          type: integer
          maximum: 65535
          minimum: 0
      - in: query
        name: max_length
        schema:
          type: integer
          maximum: 65535
          minimum: 0
      - in: query
        name: min_disagreement
        schema:
          type: integer
          maximum: 65535
          minimum: 0
        description: Of the model, from 0 to 100.
      - in: query
        name: min_height
        schema:
          type: integer
          maximum: 65535
          minimum: 0
        description: In pixels.
      - in: query
        name: min_length
        schema:
          type: integer
          maximum: 65535
          minimum: 0
        description: In characters.
      - in: query
        name: mode
        schema:
          enum:
          - folded
          - exact
          - regex
          type: string
          default: folded
          minLength: 1
        description: Folded ignores case, width, script form and punctuation.
      - in: query
        name: person
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
        description: Its annotator; 0 for imported labels.
      - in: query
        name: photo
        schema:
          type: string
          minLength: 1
          pattern: ^[0-9a-f]{1,24}$
        description: Its key, or its short id.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: sort
        schema:
          enum:
          - photo
          - -photo
          - length
          - -length
          - height
          - -height
          - disagreement
          - -disagreement
          - illegible
          - -illegible
          - person
          - -person
          - chunk
          - -chunk
          - split
          - -split
          - state
          - -state
          type: string
          default: -photo
          minLength: 1
        description: With -, highest first.
      - in: query
        name: split
        schema:
          enum:
          - train
          - val
          - test
          type: string
          minLength: 1
      - in: query
        name: state
        schema:
          enum:
          - accepted
          - in_review
          - rework
          type: string
          minLength: 1
      - in: query
        name: tag
        schema:
          type: string
          minLength: 1
          maxLength: 50
      - in: query
        name: text
        schema:
          type: string
          maxLength: 200
      - in: query
        name: value
        schema:
          type: string
          minLength: 1
          maxLength: 100
        description: Of `field`, as the field counts name it. Without it, none.
      tags:
      - lines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FoundLines'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/lines/checks:
    get:
      operationId: getLineChecks
      summary: Count the lines that fail each check (reviewer)
      parameters:
      - in: query
        name: kind
        schema:
          enum:
          - full
          - weak
          type: string
          default: full
          minLength: 1
        description: A weak label has keywords.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - lines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LineChecks'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/members:
    get:
      operationId: getMembers
      summary: Members (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Member'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postMembers
      description: Unless you are a site admin, they must be in another project that
        you are an admin of.
      summary: Add somebody who has an account (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMemberRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/members/{user_id}:
    put:
      operationId: putMember
      summary: Change a role (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoleRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteMember
      summary: Remove a member (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/members/{user_id}/contributor:
    put:
      operationId: putContributor
      summary: Let a member add photos (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteContributor
      summary: Let a member add no more photos (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/members/{user_id}/pause:
    put:
      operationId: putPause
      summary: Hand a member no more work (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deletePause
      summary: Let a paused member work again (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/members/{user_id}/reset-link:
    post:
      operationId: postResetLink
      summary: Make a link that resets a member's password (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResetLink'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models:
    get:
      operationId: getModels
      summary: Model versions, newest first (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_versions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/ModelVersion'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models/{number}:
    delete:
      operationId: deleteModel
      summary: Delete a version that is not active (admin)
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_versions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models/{number}/activate:
    post:
      operationId: postActivate
      summary: Pre-fill with this version from now on; 0 is the pretrained model (admin)
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_versions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models/{number}/comparison/{rival}:
    get:
      operationId: getComparison
      summary: A version's scores beside a rival's, on the same photos; 0 is the pretrained
        model (admin)
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: rival
        schema:
          type: integer
        required: true
      tags:
      - model_comparisons
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SideBySide'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models/{number}/differences/{rival}:
    get:
      operationId: getDifferences
      summary: The photos that a version reads better or worse than a rival, with
        both readings (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: query
        name: only
        schema:
          enum:
          - won
          - lost
          type: string
          minLength: 1
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: rival
        schema:
          type: integer
        required: true
      tags:
      - model_comparisons
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DifferencePage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models/{number}/download:
    get:
      operationId: getModelDownload
      summary: A version's ONNX files and character list (admin)
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_versions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/models/{number}/mistakes:
    get:
      operationId: getMistakes
      summary: A version's readings of the val images, against their labels (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 12
          minimum: 1
          default: 4
        description: Each may have to be read on request.
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_comparisons
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MistakesPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/names:
    get:
      operationId: getNames
      summary: Count and search the known names (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: text
        schema:
          type: string
          default: ''
          maxLength: 200
        description: To search for.
      tags:
      - names
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KnownNames'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postNames
      summary: Add to the list of known names, or replace it (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - names
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewNamesRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewNamesRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NamesReport'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteNames
      summary: Clear the list of known names (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - names
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/names/remove:
    post:
      operationId: postRemoveName
      summary: Remove a known name, be it listed or a keyword (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - names
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RemovedNameRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/notices:
    get:
      operationId: getNotices
      summary: Notices (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - notices
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Notice'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/notices/{notice_id}:
    delete:
      operationId: deleteNotice
      summary: Dismiss a notice (admin)
      parameters:
      - in: path
        name: notice_id
        schema:
          type: integer
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - notices
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/pass-curve:
    get:
      operationId: getPassCurve
      summary: How often a chunk passes at each accuracy, under these or the saved
        settings (admin)
      parameters:
      - in: query
        name: full_chunk_size
        schema:
          type: integer
          maximum: 5000
          minimum: 1
      - in: query
        name: pass_percent
        schema:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: review_plan
        schema:
          enum:
          - images
          - chunks
          type: string
          minLength: 1
        description: Check a share of the images of every chunk, or a share of the
          chunks whole.
      - in: query
        name: sample_floor
        schema:
          type: integer
          maximum: 100000
          minimum: 0
        description: The sample grows to this many units.
      - in: query
        name: sample_percent
        schema:
          type: integer
          maximum: 100
          minimum: 1
        description: The share that is checked.
      - in: query
        name: weak_chunk_size
        schema:
          type: integer
          maximum: 5000
          minimum: 1
      tags:
      - quality
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PassCurve'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/payroll:
    get:
      operationId: getPayroll
      summary: What each person is owed for a run of days (admin)
      parameters:
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: By default, the first of the open period.
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: By default, today.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - payroll
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payroll'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/payroll/file:
    get:
      operationId: getPayrollFile
      summary: The payroll as a CSV or XLSX file (admin)
      parameters:
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: By default, the first of the open period.
      - in: query
        name: format
        schema:
          enum:
          - csv
          - xlsx
          type: string
          minLength: 1
        required: true
      - in: query
        name: language
        schema:
          enum:
          - en
          - zh-Hans
          type: string
          minLength: 1
        description: Of the headings.
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: By default, today.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - payroll
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv; charset=utf-8:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/periods:
    get:
      operationId: getPeriods
      summary: Closed periods, newest first (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - payroll
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Period'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postPeriods
      summary: Close the pay of all open days up to one, for good (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - payroll
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PeriodRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Period'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/pictures:
    post:
      operationId: postPictures
      summary: Add a picture for the guidelines (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewPictureRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Picture'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/pictures/{picture}:
    get:
      operationId: getPicture
      summary: A picture of the guidelines
      parameters:
      - in: path
        name: picture
        schema:
          type: string
        required: true
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/plan:
    get:
      operationId: getPlan
      summary: The best mix of tasks for a budget (admin)
      parameters:
      - in: query
        name: hours
        schema:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        description: Man-hours, with rework and review.
      - in: query
        name: money
        schema:
          type: string
          format: decimal
          pattern: ^-?\d{0,12}(?:\.\d{0,2})?$
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: weak_only
        schema:
          type: boolean
          default: false
        description: Plan no full tasks.
      tags:
      - planning
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Plan'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/prefill:
    post:
      operationId: postPrefill
      summary: Pre-fill what lacks a current suggestion (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_versions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/progress:
    get:
      operationId: getProgress
      summary: Images by stage and split (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - progress
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/quality:
    get:
      operationId: getQuality
      summary: The error rate of accepted labels, and each person's scores (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - quality
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quality'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/questions:
    get:
      operationId: getQuestions
      summary: Annotators' questions, newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: query
        name: open
        schema:
          type: boolean
          default: false
        description: Only those without an answer.
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - questions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuestionPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/rates:
    get:
      operationId: getRates
      summary: Pay rates, newest first (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - rates
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Rate'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postRates
      summary: Set a rate (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - rates
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRateRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rate'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/rates/{rate_id}:
    delete:
      operationId: deleteRate
      summary: Delete a rate before it starts, or within an hour of setting it (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: rate_id
        schema:
          type: integer
        required: true
      tags:
      - rates
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/record:
    get:
      operationId: getRecord
      summary: Your work, accuracy, hours and earnings
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - progress
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/releases:
    get:
      operationId: getReleases
      summary: Releases, newest first (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - releases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Release'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postReleases
      summary: Freeze the accepted labels under a name (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - releases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReleaseRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/releases/{release_id}:
    delete:
      operationId: deleteRelease
      summary: Delete a release and its stored exports (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: path
        name: release_id
        schema:
          type: integer
        required: true
      tags:
      - releases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/reopen:
    post:
      operationId: postReopen
      summary: Open your last submit to amend it, while its chunk is still filling
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - edits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LabelKindRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Edit'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/replacements:
    get:
      operationId: getReplacements
      summary: The replaces that were started, newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - replacements
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplacementPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postReplacements
      summary: Preview a replace in all lines that match; nothing changes yet (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - replacements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReplacementRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replacement'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/review:
    post:
      operationId: postReviewClaim
      summary: Take a label to check (reviewer)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewQueueRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewClaim'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteReviewClaim
      summary: Give back the labels you hold (reviewer)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/savings:
    get:
      operationId: getSavings
      summary: What pre-fill saves and lets through (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - planning
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Savings'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/scoring:
    post:
      operationId: postScoring
      summary: Score the images that may need a label, and order the weak tasks (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - planning
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/screening:
    post:
      operationId: postScreening
      summary: Have the model look accepted full labels over for the suspicious queue
        (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - quality
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/selection:
    post:
      operationId: postSelection
      summary: Create so many tasks or hours, on the images that teach the model most
        (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - planning
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SelectionRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/send-back:
    post:
      operationId: postSendBack
      description: Photos without an accepted label are passed over, as are labels
        sent there already.
      summary: Send accepted labels to review or to rework (reviewer)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - edits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SendBackRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/shape-search:
    post:
      operationId: postShapeSearch
      summary: Find a shape in the accepted labels, by what was typed for it (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - glyphs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShapeSearchRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Typing'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/skips:
    get:
      operationId: getSkips
      summary: Skipped tasks with their reasons, newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - questions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkippedTaskPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/statistics:
    get:
      operationId: getStatistics
      summary: Lines by direction, characters and their frequencies (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - exports
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statistics'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/tasks:
    get:
      operationId: getTasks
      summary: Tasks, newest first (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: kind
        schema:
          enum:
          - full
          - weak
          - confirm
          type: string
          minLength: 1
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      - in: query
        name: state
        schema:
          enum:
          - blurring
          - open
          - leased
          - submitted
          - accepted
          - cancelled
          type: string
          minLength: 1
        description: Without it, all but the cancelled.
      tags:
      - tasks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListedTaskPage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postTasks
      description: Images that have such a label or task already are passed over.
        A full task on an image with a weak label promotes it.
      summary: Create tasks (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - tasks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTasksRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/tasks/withdraw:
    post:
      operationId: postWithdrawTasks
      summary: Withdraw tasks that nobody has begun (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - tasks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImagesRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/training:
    post:
      operationId: postTraining
      summary: Start a training run (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - model_versions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrainingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TrainingRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/uploads:
    post:
      operationId: postUploads
      summary: Begin an upload (admin)
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - imports
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/projects/{project_id}/waiting:
    get:
      operationId: getWaiting
      summary: The work that waits for you
      parameters:
      - in: path
        name: project_id
        schema:
          type: integer
        required: true
      tags:
      - progress
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Waiting'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/questions/{question_id}/answer:
    post:
      operationId: postAnswer
      summary: Answer a question, which returns its task (admin)
      parameters:
      - in: path
        name: question_id
        schema:
          type: integer
        required: true
      tags:
      - questions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAnswerRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/replacements/{replacement_id}:
    get:
      operationId: getReplacement
      summary: A replace, with its jobs and counts (admin)
      parameters:
      - in: path
        name: replacement_id
        schema:
          type: integer
        required: true
      tags:
      - replacements
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replacement'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/replacements/{replacement_id}/lines:
    get:
      operationId: getReplacedLines
      summary: The lines of a replace, before and after (admin)
      parameters:
      - in: query
        name: before
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `next` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 60
      - in: query
        name: outcome
        schema:
          enum:
          - planned
          - unticked
          - replaced
          - left
          - invalid
          - undone
          - kept
          type: string
          minLength: 1
      - in: path
        name: replacement_id
        schema:
          type: integer
        required: true
      tags:
      - replacements
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplacedLinePage'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/replacements/{replacement_id}/start:
    post:
      operationId: postStartReplacement
      summary: Start the job of a previewed replace (admin)
      parameters:
      - in: path
        name: replacement_id
        schema:
          type: integer
        required: true
      tags:
      - replacements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UntickedRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replacement'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/replacements/{replacement_id}/undo:
    post:
      operationId: postUndoReplacement
      summary: Undo a replace (admin)
      parameters:
      - in: path
        name: replacement_id
        schema:
          type: integer
        required: true
      tags:
      - replacements
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replacement'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/resets:
    post:
      operationId: postForgotten
      summary: Mail a reset link, if the account has an address
      tags:
      - passwords
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ForgottenRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '202':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/resets/{secret}:
    get:
      operationId: getReset
      summary: Whose password a link resets
      parameters:
      - in: path
        name: secret
        schema:
          type: string
        required: true
      tags:
      - passwords
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Person'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postReset
      summary: Choose a new password, and sign in
      parameters:
      - in: path
        name: secret
        schema:
          type: string
        required: true
      tags:
      - passwords
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPasswordRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/review-items/{item_id}/activity:
    post:
      operationId: postReviewActivity
      summary: Report activity and renew the lease (reviewer)
      parameters:
      - in: path
        name: item_id
        schema:
          type: integer
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActivityRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/review-items/{item_id}/verdict:
    post:
      operationId: postVerdict
      summary: Give a verdict; safe to repeat (reviewer)
      parameters:
      - in: path
        name: item_id
        schema:
          type: integer
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VerdictRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ruling'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/session:
    get:
      operationId: getSession
      summary: Who is signed in
      tags:
      - sessions
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postSession
      summary: Sign in
      tags:
      - sessions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CredentialsRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteSession
      summary: Sign out
      tags:
      - sessions
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/site-admins/{user_id}:
    put:
      operationId: putSiteAdmin
      summary: Make somebody a site admin (site admin)
      parameters:
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteSiteAdmin
      summary: Take that right from another site admin (site admin)
      parameters:
      - in: path
        name: user_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/tokens:
    get:
      operationId: getTokens
      summary: Your API tokens
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Token'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postTokens
      summary: Create an API token
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/tokens/{token_id}:
    delete:
      operationId: deleteToken
      summary: Revoke an API token
      parameters:
      - in: path
        name: token_id
        schema:
          type: integer
        required: true
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/uploads/{upload_id}/files:
    post:
      operationId: postUploadFiles
      summary: Add photos and label files (admin)
      parameters:
      - in: path
        name: upload_id
        schema:
          type: integer
        required: true
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FilesRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/uploads/{upload_id}/import:
    post:
      operationId: postUploadImport
      summary: Import the upload (admin)
      parameters:
      - in: path
        name: upload_id
        schema:
          type: integer
        required: true
      tags:
      - imports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportOptionsRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/uploads/{upload_id}/preview:
    post:
      operationId: postUploadPreview
      summary: Draw a few of the upload's labels on their photos, storing nothing
        (admin)
      parameters:
      - in: path
        name: upload_id
        schema:
          type: integer
        required: true
      tags:
      - imports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportOptionsRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
components:
  schemas:
    ActivityRequest:
      type: object
      properties:
        activity:
          type: array
          items:
            type: number
            format: double
            maximum: 31536000
            minimum: 0
          description: When the person gave input, in seconds before this request.
            Gaps of up to 60 s count.
          maxItems: 20000
    AdjustmentRequest:
      type: object
      properties:
        user_id:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        amount:
          type: string
          format: decimal
          pattern: ^-?\d{0,10}(?:\.\d{0,2})?$
          description: Negative for a deduction.
        reason:
          type: string
          minLength: 1
          maxLength: 500
        day:
          type: string
          format: date
          nullable: true
          description: Today, if null.
      required:
      - amount
      - reason
      - user_id
    Annotation:
      type: object
      properties:
        id:
          type: integer
        earlier_photo_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          nullable: true
          description: Null unless it changed them.
        kind:
          $ref: '#/components/schemas/TaskKind'
        round:
          type: integer
        author:
          type: string
          nullable: true
          description: Of an edit, its editor. Null if imported.
        purpose:
          $ref: '#/components/schemas/PurposeEnum'
        correction:
          type: boolean
          description: A reviewer's, of an earlier one.
        change:
          nullable: true
          description: If it is an edit, what kind.
          oneOf:
          - $ref: '#/components/schemas/AnnotationChangeEnum'
          - $ref: '#/components/schemas/NullEnum'
        accepted:
          type: boolean
        current:
          type: boolean
          description: It is the one of its kind that an edit would start from.
        differences:
          type: array
          items:
            $ref: '#/components/schemas/LineDifference'
          description: From the annotation before it, if any.
        created_at:
          type: string
          format: date-time
        labels:
          $ref: '#/components/schemas/Labels'
      required:
      - accepted
      - author
      - change
      - correction
      - created_at
      - current
      - differences
      - earlier_photo_fields
      - id
      - kind
      - labels
      - purpose
      - round
    AnnotationChangeEnum:
      enum:
      - amended
      - edited
      - restored
      - replaced
      - undone
      - imported
      - merged
      - copied
      type: string
    Answer:
      type: object
      properties:
        text:
          type: string
          description: The question.
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: The line that it is about.
        answer:
          type: string
      required:
      - answer
      - points
      - text
    Appraisal:
      type: object
      properties:
        model_version:
          type: integer
        doubt:
          type: number
          format: double
          description: The chance that the model misreads the prominent text.
        line_doubt:
          type: number
          format: double
          description: That it misreads or misses its most doubtful line.
      required:
      - doubt
      - line_doubt
      - model_version
    Assignment:
      type: object
      properties:
        lease:
          type: integer
        kind:
          $ref: '#/components/schemas/TaskKind'
        round:
          type: integer
        expires_at:
          type: string
          format: date-time
        photo:
          $ref: '#/components/schemas/Photo'
        began_from:
          $ref: '#/components/schemas/BeganFromEnum'
        labels:
          allOf:
          - $ref: '#/components/schemas/Labels'
          description: What the editor opens with.
        draft:
          allOf:
          - $ref: '#/components/schemas/DraftVersion'
          nullable: true
          description: Of `labels`, if they are a draft.
        hints:
          type: array
          items:
            type: string
          description: The image's accepted keywords.
        returned:
          allOf:
          - $ref: '#/components/schemas/Labels'
          nullable: true
          description: In rework, the label that `faults` refer to.
        faults:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
          description: To questions about this task, if any.
        sent_back:
          allOf:
          - $ref: '#/components/schemas/SentBack'
          nullable: true
          description: In rework, if it was sent back once accepted.
      required:
      - began_from
      - draft
      - expires_at
      - faults
      - hints
      - kind
      - labels
      - lease
      - photo
      - returned
      - round
      - sent_back
    Assignments:
      type: object
      properties:
        assignments:
          type: array
          items:
            $ref: '#/components/schemas/Assignment'
        held_by_others:
          type: integer
          description: 'With no assignment: tasks that may yet come free.'
      required:
      - assignments
      - held_by_others
    AuditEntry:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        actor:
          type: string
          nullable: true
          description: Null for the command line or the system.
        action:
          type: string
          maxLength: 40
        details:
          type: object
          additionalProperties: {}
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - action
      - actor
      - created_at
      - details
      - id
    AuditEntryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AuditEntry'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Author:
      type: object
      properties:
        id:
          type: integer
        username:
          type: string
      required:
      - id
      - username
    Backlog:
      type: object
      properties:
        chunks:
          type: integer
        images:
          type: integer
          description: Sampled, and without a verdict.
        seconds:
          type: number
          format: double
          nullable: true
          description: At the reviewers' pace so far.
        oldest_hours:
          type: number
          format: double
          nullable: true
      required:
      - chunks
      - images
      - oldest_hours
      - seconds
    BeganFromEnum:
      enum:
      - draft
      - rework
      - suggestion
      - nothing
      type: string
    BlankEnum:
      enum:
      - ''
    BlurReview:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        photo:
          $ref: '#/components/schemas/Photo'
        covers:
          type: array
          items:
            type: string
          readOnly: true
          description: The ids of the blurs that no admin has confirmed.
      required:
      - covers
      - id
      - name
      - photo
    BlurReviewPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BlurReview'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Box:
      type: object
      description: A box that the model found for a keyword. Of an answer, only `right`
        is read.
      properties:
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
        text:
          type: string
          maxLength: 1000
        other_form:
          type: boolean
          description: The model reads the keyword in another case, width or script
            form.
        right:
          type: boolean
      required:
      - right
    BoxRequest:
      type: object
      description: A box that the model found for a keyword. Of an answer, only `right`
        is read.
      properties:
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
        text:
          type: string
          minLength: 1
          maxLength: 1000
        other_form:
          type: boolean
          description: The model reads the keyword in another case, width or script
            form.
        right:
          type: boolean
      required:
      - right
    BucketRequest:
      type: object
      properties:
        standing:
          allOf:
          - $ref: '#/components/schemas/ImportStanding'
          description: What the labels come in as.
        tasks:
          allOf:
          - $ref: '#/components/schemas/NewTaskKind'
          description: For photos that lack such a label.
        split:
          $ref: '#/components/schemas/SplitEnum'
        frame:
          allOf:
          - $ref: '#/components/schemas/FrameEnum'
          description: The pixels that labels of EXIF-rotated photos refer to.
        no_blur:
          type: boolean
          description: Declare the photos already anonymous.
        replace_labels:
          type: boolean
          description: Store the labels as revisions of those that people have made
            or edited.
        create_fields:
          type: boolean
          description: Add the fields, choices and signs that the files have to the
            project.
        encoding:
          type: string
          minLength: 1
          description: Of the label files, such as big5. UTF-8, UTF-16 and GBK need
            none.
          maxLength: 40
        rows:
          allOf:
          - $ref: '#/components/schemas/RowsEnum'
          description: The layout of files with a line of text a row.
        text_field:
          type: string
          minLength: 1
          description: The attribute, control or field that holds a line's text.
          maxLength: 100
        empty_is_no_text:
          type: boolean
          description: Take a frame without shapes for a photo without text, not for
            an untouched one.
        difficult_is_legible:
          type: boolean
          description: Take a line that is marked difficult, and has a text, for legible.
        address:
          type: string
          minLength: 1
          description: s3://bucket/prefix
          maxLength: 1100
          pattern: ^s3://.
      required:
      - address
    Candidate:
      type: object
      properties:
        text:
          type: string
        by_shape:
          type: boolean
        by_model:
          type: boolean
      required:
      - by_model
      - by_shape
      - text
    Candidates:
      type: object
      properties:
        candidates:
          type: array
          items:
            $ref: '#/components/schemas/Candidate'
          description: The likeliest first; none if no shape was found.
      required:
      - candidates
    Card:
      type: object
      properties:
        id:
          type: integer
        key:
          type: string
          description: Its first eight characters are the photo's short id.
        name:
          type: string
        path:
          type: string
          description: Where it came from.
        columns:
          type: object
          additionalProperties:
            type: string
        added_at:
          type: string
          format: date-time
        lines:
          type: integer
          nullable: true
          description: In its full label, or else its weak one.
        thumbnail:
          type: string
        width:
          type: integer
        height:
          type: integer
        outlines:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 3
            maxItems: 200
        privacy:
          $ref: '#/components/schemas/PrivacyEnum'
        tags:
          type: array
          items:
            type: string
        split:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/SplitEnum'
          - $ref: '#/components/schemas/NullEnum'
        full:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/LabelStanding'
          - $ref: '#/components/schemas/NullEnum'
        weak:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/LabelStanding'
          - $ref: '#/components/schemas/NullEnum'
        confirm:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/LabelStanding'
          - $ref: '#/components/schemas/NullEnum'
      required:
      - added_at
      - columns
      - confirm
      - full
      - height
      - id
      - key
      - lines
      - name
      - outlines
      - path
      - privacy
      - split
      - tags
      - thumbnail
      - weak
      - width
    CardPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Card'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Change:
      type: object
      properties:
        name:
          type: string
          description: Empty if the photo is erased.
        change:
          $ref: '#/components/schemas/ChangeChangeEnum'
      required:
      - change
      - name
    ChangeChangeEnum:
      enum:
      - blurred
      - erased
      type: string
    ChangeRequest:
      type: object
      properties:
        name:
          type: string
          description: Empty if the photo is erased.
        change:
          $ref: '#/components/schemas/ChangeChangeEnum'
      required:
      - change
      - name
    ChangedLine:
      type: object
      properties:
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
        suggested:
          type: array
          items:
            type: string
            maxLength: 100
          description: The ids of the fields, and "sign", that no person has decided.
            Only drafts keep them.
          maxItems: 51
        text:
          type: string
        illegible:
          type: boolean
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: Of a keyword, its mask.
      required:
      - illegible
      - points
      - text
    CharacterSetEnum:
      enum:
      - chinese
      - ascii
      - listed
      type: string
    Check:
      type: object
      properties:
        chunk:
          type: integer
        round:
          type: integer
        state:
          $ref: '#/components/schemas/CheckState'
        sample_percent:
          type: integer
        units:
          type: integer
        wrong:
          type: integer
      required:
      - chunk
      - round
      - sample_percent
      - state
      - units
      - wrong
    CheckCount:
      type: object
      properties:
        check:
          $ref: '#/components/schemas/LineCheck'
        count:
          type: integer
      required:
      - check
      - count
    CheckState:
      enum:
      - open
      - passed
      - failed
      - overturned
      type: string
    ChoiceRequest:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
        count:
          type: integer
          maximum: 1000000000
          minimum: 1
          description: Choose this many at random.
      required:
      - kind
    Chunk:
      type: object
      properties:
        id:
          type: integer
        annotator:
          type: string
          nullable: true
          description: Null if imported.
        kind:
          $ref: '#/components/schemas/TaskKind'
        state:
          $ref: '#/components/schemas/ChunkState'
        size:
          type: integer
        last_work_at:
          type: string
          format: date-time
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/Round'
      required:
      - annotator
      - id
      - kind
      - last_work_at
      - rounds
      - size
      - state
    ChunkPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Chunk'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    ChunkState:
      enum:
      - filling
      - waiting
      - in_review
      - rework
      - accepted
      - dissolved
      type: string
    ClaimRequest:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        count:
          type: integer
          maximum: 20
          minimum: 1
          default: 1
          description: You get at most 2, or 20 confirm tasks.
      required:
      - kind
    Column:
      type: object
      properties:
        name:
          type: string
          maxLength: 100
        photos:
          type: integer
          description: Those with a value in it.
      required:
      - name
      - photos
    ColumnNameRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - name
    ColumnReport:
      type: object
      properties:
        columns:
          type: array
          items:
            type: string
        photos:
          type: integer
        problem_count:
          type: integer
          description: Rows and cells that were left out.
        problems:
          type: array
          items:
            type: string
          description: The first of those.
      required:
      - columns
      - photos
      - problem_count
      - problems
    ColumnSheetRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: CSV, TSV or XLSX, with a row of headings.
        encoding:
          type: string
          default: ''
          description: Of the file.
          maxLength: 40
      required:
      - file
    Comparison:
      type: object
      properties:
        full:
          allOf:
          - $ref: '#/components/schemas/Lead'
          nullable: true
          description: In end-to-end F, on full labels.
        weak:
          allOf:
          - $ref: '#/components/schemas/Lead'
          nullable: true
          description: In keywords read, on held-out weak labels.
        work:
          allOf:
          - $ref: '#/components/schemas/Lead'
          nullable: true
          description: In the share of the work on full labels that pre-fill saves,
            estimated.
      required:
      - full
      - weak
      - work
    Completions:
      type: object
      properties:
        names:
          type: array
          items:
            type: string
      required:
      - names
    Contribution:
      type: object
      properties:
        received:
          type: integer
        refused:
          type: array
          items:
            type: string
      required:
      - received
      - refused
    Correction:
      type: object
      description: What changes in the line. An empty one deletes an extra line, or
        turns a confirm task's answer.
      properties:
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
        text:
          type: string
          maxLength: 1000
        illegible:
          type: boolean
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: All its values.
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
    CorrectionRequest:
      type: object
      description: What changes in the line. An empty one deletes an extra line, or
        turns a confirm task's answer.
      properties:
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
        text:
          type: string
          maxLength: 1000
        illegible:
          type: boolean
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: All its values.
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
    Count:
      type: object
      properties:
        count:
          type: integer
      required:
      - count
    Cover:
      type: object
      properties:
        id:
          type: string
        kind:
          $ref: '#/components/schemas/CoverKind'
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
        by:
          type: string
          nullable: true
          description: Null if a detector found it.
      required:
      - by
      - id
      - kind
      - points
    CoverKind:
      enum:
      - face
      - plate
      type: string
    CredentialsRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        password:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - password
      - username
    CurrentPhoto:
      type: object
      properties:
        key:
          type: string
        url:
          type: string
          readOnly: true
        width:
          type: integer
        height:
          type: integer
        own_covers:
          type: array
          items:
            $ref: '#/components/schemas/OwnCover'
          readOnly: true
          description: The caller's blurs that they may still undo.
      required:
      - height
      - key
      - own_covers
      - url
      - width
    CurvePoint:
      type: object
      properties:
        version:
          type: integer
        hours:
          type: number
          format: double
          description: What people spent here on the labels that it learnt from.
        f:
          type: number
          format: double
          nullable: true
          description: End to end, on the fully labelled val photos.
        keywords_read:
          type: number
          format: double
          nullable: true
          description: On the held-out weak labels.
      required:
      - f
      - hours
      - keywords_read
      - version
    Dashboard:
      type: object
      properties:
        currency:
          type: string
        seconds:
          type: number
          format: double
        spent:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        committed:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
          description: For items that are submitted and not yet accepted.
        out_of_budget:
          type: boolean
          description: Those two reach the budget, so nobody gets tasks.
        unpriced_seconds:
          type: number
          format: double
        rework_share:
          type: number
          format: double
          nullable: true
          description: Of all labelling time.
        rework_cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        days:
          type: array
          items:
            $ref: '#/components/schemas/Day'
        kinds:
          type: array
          items:
            $ref: '#/components/schemas/UnitCost'
        backlog:
          $ref: '#/components/schemas/Backlog'
        forecast:
          $ref: '#/components/schemas/Forecast'
      required:
      - backlog
      - committed
      - currency
      - days
      - forecast
      - kinds
      - out_of_budget
      - rework_cost
      - rework_share
      - seconds
      - spent
      - unpriced_seconds
    Day:
      type: object
      properties:
        day:
          type: string
          format: date
        activities:
          type: array
          items:
            $ref: '#/components/schemas/DayActivity'
      required:
      - activities
      - day
    DayActivity:
      type: object
      properties:
        activity:
          $ref: '#/components/schemas/PaidFor'
        seconds:
          type: number
          format: double
        cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        images:
          type: integer
          description: Accepted.
      required:
      - activity
      - cost
      - images
      - seconds
    DecisionRequest:
      type: object
      properties:
        overturn:
          type: boolean
          description: True if the annotator was right.
        answer:
          type: string
          default: ''
          maxLength: 500
      required:
      - overturn
    DeletionRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: The project's, to confirm.
          maxLength: 200
        despite_unpaid:
          type: boolean
          default: false
      required:
      - name
    Described:
      type: object
      properties:
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
        suggested:
          type: array
          items:
            type: string
            maxLength: 100
          description: The ids of the fields, and "sign", that no person has decided.
            Only drafts keep them.
          maxItems: 51
    Descriptions:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Described'
          description: One for each line that was sent.
      required:
      - lines
    Difference:
      type: object
      properties:
        name:
          type: string
        photo:
          $ref: '#/components/schemas/Photo'
        won:
          type: boolean
          description: The candidate read it better; if false, the rival did.
        candidate:
          $ref: '#/components/schemas/ValReading'
        rival:
          $ref: '#/components/schemas/ValReading'
      required:
      - candidate
      - name
      - photo
      - rival
      - won
    DifferencePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Difference'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Dispute:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        reason:
          type: string
          maxLength: 500
        state:
          allOf:
          - $ref: '#/components/schemas/DisputeState'
          readOnly: true
        answer:
          type: string
          readOnly: true
      required:
      - answer
      - id
      - reason
      - state
    DisputeRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 500
      required:
      - reason
    DisputeState:
      enum:
      - open
      - upheld
      - overturned
      type: string
    Doubt:
      type: object
      properties:
        index:
          type: integer
          maximum: 1000
          minimum: 0
          description: In Unicode characters.
        alternatives:
          type: string
          description: One character each, the likeliest first.
          maxLength: 20
      required:
      - alternatives
      - index
    DoubtRequest:
      type: object
      properties:
        index:
          type: integer
          maximum: 1000
          minimum: 0
          description: In Unicode characters.
        alternatives:
          type: string
          description: One character each, the likeliest first.
          maxLength: 20
      required:
      - alternatives
      - index
    DraftRequest:
      type: object
      description: '`lines` if full, `keywords` if weak, `boxes` if confirm. An empty
        list says that there is no text.'
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineRequest'
          maxItems: 5000
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/KeywordRequest'
          maxItems: 5000
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxRequest'
          maxItems: 5000
        photo_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: Of a full label.
        suggestion:
          type: string
          nullable: true
          minLength: 1
          description: The suggestion that the work began from.
          maxLength: 24
        writer:
          type: string
          minLength: 1
          description: An id that the editor makes up.
          maxLength: 40
        base_revision:
          type: integer
          minimum: 0
          description: Of the draft that the editor opened with, or 0. Without it,
            any draft is overwritten.
    DraftVersion:
      type: object
      properties:
        revision:
          type: integer
        writer:
          type: string
      required:
      - revision
      - writer
    Edit:
      type: object
      properties:
        id:
          type: integer
        annotation:
          type: integer
          description: The one that it opens with.
        image:
          type: integer
          nullable: true
          description: Null for one's own last submit.
        state:
          type: string
          nullable: true
          description: accepted or in_review; null as `image` is.
        kind:
          $ref: '#/components/schemas/NewTaskKind'
        photo:
          $ref: '#/components/schemas/Photo'
        labels:
          $ref: '#/components/schemas/Labels'
      required:
      - annotation
      - id
      - image
      - kind
      - labels
      - photo
      - state
    EmailChangeRequest:
      type: object
      properties:
        email:
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        current:
          type: string
          minLength: 1
          description: Your password.
          maxLength: 1000
      required:
      - current
      - email
    Error:
      type: object
      properties:
        detail:
          type: string
          description: A sentence, in the language of Accept-Language.
        code:
          type: string
        fields:
          type: object
          additionalProperties:
            type: string
      required:
      - code
      - detail
    ErrorRate:
      type: object
      properties:
        rate:
          type: number
          format: double
          description: The share of the units that is wrong.
        low:
          type: number
          format: double
          description: Of its 95% interval.
        high:
          type: number
          format: double
        units:
          type: integer
      required:
      - high
      - low
      - rate
      - units
    Event:
      type: object
      properties:
        what:
          $ref: '#/components/schemas/WhatEnum'
        at:
          type: string
          format: date-time
        who:
          type: string
          nullable: true
        kind:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/TaskKind'
          - $ref: '#/components/schemas/NullEnum'
        purpose:
          allOf:
          - $ref: '#/components/schemas/PurposeEnum'
          description: Of the task that was labelled or skipped.
        note:
          type: string
        annotation:
          type: integer
          nullable: true
          description: The one that it made.
      required:
      - annotation
      - at
      - kind
      - note
      - purpose
      - what
      - who
    Example:
      type: object
      properties:
        id:
          type: integer
        is_right:
          type: boolean
        note:
          type: string
        is_whole:
          type: boolean
          description: If not, `labels` has one line of the label.
        photo:
          $ref: '#/components/schemas/Photo'
        labels:
          $ref: '#/components/schemas/Labels'
      required:
      - id
      - is_right
      - is_whole
      - labels
      - note
      - photo
    ExportOptionsRequest:
      type: object
      properties:
        format:
          allOf:
          - $ref: '#/components/schemas/FormatEnum'
          default: lsvt
        release:
          type: string
          minLength: 1
          description: By default, the labels as they are.
          maxLength: 100
        unreviewed:
          type: boolean
          default: false
          description: Also take labels that await review.
        labels_only:
          type: boolean
          default: false
          description: Leave the photos out.
        columns:
          type: boolean
          default: false
          description: Also the photos' further columns, as CSV.
        matches:
          type: boolean
          default: false
          description: Also the model's unconfirmed boxes, marked so.
    Fault:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/FaultKind'
        line:
          type: integer
          minimum: 0
          nullable: true
          description: Index in the label; null for a missed line or the photo.
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: Where a missed line is.
        remark:
          type: string
          default: ''
          maxLength: 500
        correction:
          allOf:
          - $ref: '#/components/schemas/Correction'
          nullable: true
          description: Null leaves it to rework.
      required:
      - kind
    FaultKind:
      enum:
      - text
      - box
      - missed
      - extra
      - illegible
      - field
      - sign
      type: string
    FaultRequest:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/FaultKind'
        line:
          type: integer
          minimum: 0
          nullable: true
          description: Index in the label; null for a missed line or the photo.
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: Where a missed line is.
        remark:
          type: string
          default: ''
          maxLength: 500
        correction:
          allOf:
          - $ref: '#/components/schemas/CorrectionRequest'
          nullable: true
          description: Null leaves it to rework.
      required:
      - kind
    Feedback:
      type: object
      description: A fault, with the label that it was found in.
      properties:
        id:
          type: integer
        fault:
          $ref: '#/components/schemas/Fault'
        kind:
          $ref: '#/components/schemas/TaskKind'
        annotator:
          type: string
        reviewer:
          type: string
          nullable: true
          description: Only admins are told.
        found_at:
          type: string
          format: date-time
        photo:
          $ref: '#/components/schemas/Photo'
        labels:
          $ref: '#/components/schemas/Labels'
        dispute:
          allOf:
          - $ref: '#/components/schemas/Dispute'
          nullable: true
      required:
      - annotator
      - dispute
      - fault
      - found_at
      - id
      - kind
      - labels
      - photo
      - reviewer
    FeedbackPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Feedback'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    FieldChoice:
      type: object
      properties:
        id:
          type: string
          description: What labels store. A new one may have none.
          maxLength: 100
          pattern: ^[^\u0000-\u001f]+$
        name:
          type: string
          maxLength: 50
          pattern: ^[^\u0000-\u001f]+$
        key:
          oneOf:
          - $ref: '#/components/schemas/KeyEnum'
          - $ref: '#/components/schemas/BlankEnum'
        colour:
          oneOf:
          - type: string
            pattern: ^#[0-9a-fA-F]{6}$
          - type: string
            maxLength: 0
        retired:
          type: boolean
          description: No longer offered. Its values stay.
      required:
      - name
    FieldChoiceRequest:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          description: What labels store. A new one may have none.
          maxLength: 100
          pattern: ^[^\u0000-\u001f]+$
        name:
          type: string
          minLength: 1
          maxLength: 50
          pattern: ^[^\u0000-\u001f]+$
        key:
          oneOf:
          - $ref: '#/components/schemas/KeyEnum'
          - $ref: '#/components/schemas/BlankEnum'
        colour:
          oneOf:
          - type: string
            pattern: ^#[0-9a-fA-F]{6}$
          - type: string
            maxLength: 0
        retired:
          type: boolean
          description: No longer offered. Its values stay.
      required:
      - name
    FieldCount:
      type: object
      properties:
        id:
          type: string
        scope:
          $ref: '#/components/schemas/FieldScope'
        values:
          type: array
          items:
            $ref: '#/components/schemas/ValueCount'
        empty:
          type: integer
          description: Legible lines, or photos, that have no value.
      required:
      - empty
      - id
      - scope
      - values
    FieldCounts:
      type: object
      properties:
        counts:
          type: array
          items:
            $ref: '#/components/schemas/FieldCount'
        lines:
          type: integer
          description: The legible lines of accepted full labels.
        photos:
          type: integer
        signs:
          type: integer
        unindexed:
          type: integer
          description: Labels whose lines are not counted yet. Ask again.
      required:
      - counts
      - lines
      - photos
      - signs
      - unindexed
    FieldDefinition:
      type: object
      properties:
        id:
          type: string
          description: What labels store. A new one may have none.
          maxLength: 100
          pattern: ^[^\u0000-\u001f]+$
        name:
          type: string
          maxLength: 50
          pattern: ^[^\u0000-\u001f]+$
        key:
          oneOf:
          - $ref: '#/components/schemas/KeyEnum'
          - $ref: '#/components/schemas/BlankEnum'
        colour:
          oneOf:
          - type: string
            pattern: ^#[0-9a-fA-F]{6}$
          - type: string
            maxLength: 0
        retired:
          type: boolean
          description: No longer offered. Its values stay.
        type:
          $ref: '#/components/schemas/FieldType'
        scope:
          allOf:
          - $ref: '#/components/schemas/FieldScope'
          description: By default, line.
        required:
          type: boolean
        choices:
          type: array
          items:
            $ref: '#/components/schemas/FieldChoice'
          maxItems: 200
      required:
      - name
      - type
    FieldDefinitionRequest:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          description: What labels store. A new one may have none.
          maxLength: 100
          pattern: ^[^\u0000-\u001f]+$
        name:
          type: string
          minLength: 1
          maxLength: 50
          pattern: ^[^\u0000-\u001f]+$
        key:
          oneOf:
          - $ref: '#/components/schemas/KeyEnum'
          - $ref: '#/components/schemas/BlankEnum'
        colour:
          oneOf:
          - type: string
            pattern: ^#[0-9a-fA-F]{6}$
          - type: string
            maxLength: 0
        retired:
          type: boolean
          description: No longer offered. Its values stay.
        type:
          $ref: '#/components/schemas/FieldType'
        scope:
          allOf:
          - $ref: '#/components/schemas/FieldScope'
          description: By default, line.
        required:
          type: boolean
        choices:
          type: array
          items:
            $ref: '#/components/schemas/FieldChoiceRequest'
          maxItems: 200
      required:
      - name
      - type
    FieldScope:
      enum:
      - line
      - photo
      type: string
    FieldType:
      enum:
      - choice
      - choices
      - flag
      - text
      type: string
    FilesRequest:
      type: object
      properties:
        files:
          type: array
          items:
            type: string
            format: binary
        paths:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 1000
          description: Each file's path in its folder.
      required:
      - files
    Font:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 255
        characters:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: Ideographs, Latin letters and digits.
      required:
      - characters
      - id
      - name
    Forecast:
      type: object
      properties:
        images:
          type: integer
          description: Tasks that are not accepted yet.
        seconds:
          type: number
          format: double
        cost_to_come:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        total_cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        seconds_a_day:
          type: number
          format: double
        end_day:
          type: string
          format: date
          nullable: true
        assumed:
          type: boolean
          description: For some kind, the paper's pace stands in for your own.
      required:
      - assumed
      - cost_to_come
      - end_day
      - images
      - seconds
      - seconds_a_day
      - total_cost
    ForgottenRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
      required:
      - username
    FormatEnum:
      enum:
      - lsvt
      - icdar2015
      - paddleocr-det
      - paddleocr-rec
      - paddleocr-kie
      - mmocr
      - coco
      - labelme
      - huggingface
      - sign-sheet
      type: string
    FoundLine:
      type: object
      properties:
        annotation:
          type: integer
          description: The id of its label.
        line:
          type: integer
          description: Its index in that.
        image:
          type: integer
        photo:
          type: string
          description: The photo's key.
        path:
          type: string
          nullable: true
          description: Where the photo came from. Null for reviewers.
        crop:
          type: string
        text:
          type: string
        illegible:
          type: boolean
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
        sign:
          type: integer
          nullable: true
        marks:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The start and end of each match, in Unicode characters.
        state:
          $ref: '#/components/schemas/LabelState'
        author:
          type: string
          nullable: true
          description: Null if imported.
        chunk:
          type: integer
          nullable: true
        split:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/SplitEnum'
          - $ref: '#/components/schemas/NullEnum'
        height:
          type: integer
        checks:
          type: array
          items:
            $ref: '#/components/schemas/LineCheck'
          description: Those that it fails.
        disagreement:
          type: integer
        reading:
          type: string
          nullable: true
          description: The model's, where it disagrees.
        usual:
          type: string
          nullable: true
          description: With `check=spelling`, the usual spelling.
      required:
      - annotation
      - author
      - checks
      - chunk
      - crop
      - disagreement
      - fields
      - height
      - illegible
      - image
      - line
      - marks
      - path
      - photo
      - reading
      - sign
      - split
      - state
      - text
      - usual
    FoundLines:
      type: object
      properties:
        count:
          type: integer
        photos:
          type: integer
        unindexed:
          type: integer
          description: Labels that the search can't reach yet. Ask again.
        results:
          type: array
          items:
            $ref: '#/components/schemas/FoundLine'
        next:
          type: string
          nullable: true
      required:
      - count
      - next
      - photos
      - results
      - unindexed
    FrameEnum:
      enum:
      - upright
      - stored
      type: string
    Frequency:
      type: object
      properties:
        character:
          type: string
        count:
          type: integer
      required:
      - character
      - count
    Glyphs:
      type: object
      properties:
        fonts:
          type: array
          items:
            $ref: '#/components/schemas/Font'
          description: Those that were added.
        entries:
          type: integer
          nullable: true
          description: Of the index; null until it is built.
        unlettered:
          type: integer
          description: Accepted full labels that a search doesn't reach yet.
      required:
      - entries
      - fonts
      - unlettered
    Gold:
      type: object
      properties:
        units:
          type: integer
        wrong:
          type: integer
        image:
          type: integer
        name:
          type: string
        thumbnail:
          type: string
        kind:
          $ref: '#/components/schemas/TaskKind'
        answers:
          type: integer
      required:
      - answers
      - image
      - kind
      - name
      - thumbnail
      - units
      - wrong
    GoldPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Gold'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Guidelines:
      type: object
      properties:
        version:
          type: string
          maxLength: 16
        text:
          type: string
          description: 'Markdown: the project''s `guidelines`.'
        examples:
          type: array
          items:
            $ref: '#/components/schemas/Example'
        is_new:
          type: boolean
          description: The caller has not seen this version.
      required:
      - examples
      - is_new
      - text
      - version
    GuidelinesVersionRequest:
      type: object
      properties:
        version:
          type: string
          maxLength: 16
      required:
      - version
    Hours:
      type: object
      properties:
        currency:
          type: string
        seconds:
          type: number
          format: double
        cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        adjustments:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
          description: Part of the cost.
        rows:
          type: array
          items:
            $ref: '#/components/schemas/HoursRow'
      required:
      - adjustments
      - cost
      - currency
      - rows
      - seconds
    HoursRow:
      type: object
      properties:
        username:
          type: string
        activity:
          $ref: '#/components/schemas/WorkActivity'
        seconds:
          type: number
          format: double
        items:
          type: integer
          description: Accepted labels, gold tasks and second opinions, or verdicts.
        cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
      required:
      - activity
      - cost
      - items
      - seconds
      - username
    ImageDetail:
      type: object
      properties:
        id:
          type: integer
        key:
          type: string
          description: Its first eight characters are the photo's short id.
        name:
          type: string
        path:
          type: string
          description: Where it came from.
        columns:
          type: object
          additionalProperties:
            type: string
        added_at:
          type: string
          format: date-time
        lines:
          type: integer
          nullable: true
          description: In its full label, or else its weak one.
        thumbnail:
          type: string
        width:
          type: integer
        height:
          type: integer
        outlines:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 3
            maxItems: 200
        privacy:
          $ref: '#/components/schemas/PrivacyEnum'
        tags:
          type: array
          items:
            type: string
        split:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/SplitEnum'
          - $ref: '#/components/schemas/NullEnum'
        full:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/LabelStanding'
          - $ref: '#/components/schemas/NullEnum'
        weak:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/LabelStanding'
          - $ref: '#/components/schemas/NullEnum'
        confirm:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/LabelStanding'
          - $ref: '#/components/schemas/NullEnum'
        project:
          type: integer
        choices:
          type: array
          items:
            $ref: '#/components/schemas/TaskChoice'
        appraisal:
          allOf:
          - $ref: '#/components/schemas/Appraisal'
          nullable: true
        covers:
          type: array
          items:
            $ref: '#/components/schemas/Cover'
        near_duplicates:
          type: array
          items:
            type: string
          description: The paths of up to 20.
        history:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        photo:
          $ref: '#/components/schemas/Photo'
        annotations:
          type: array
          items:
            $ref: '#/components/schemas/Annotation'
        suggestion:
          allOf:
          - $ref: '#/components/schemas/Suggestion'
          nullable: true
      required:
      - added_at
      - annotations
      - appraisal
      - choices
      - columns
      - confirm
      - covers
      - full
      - height
      - history
      - id
      - key
      - lines
      - name
      - near_duplicates
      - outlines
      - path
      - photo
      - privacy
      - project
      - split
      - suggestion
      - tags
      - thumbnail
      - weak
      - width
    Images:
      type: object
      properties:
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
      required:
      - images
    ImagesRequest:
      type: object
      properties:
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
      required:
      - images
    ImportOptionsRequest:
      type: object
      properties:
        standing:
          allOf:
          - $ref: '#/components/schemas/ImportStanding'
          description: What the labels come in as.
        tasks:
          allOf:
          - $ref: '#/components/schemas/NewTaskKind'
          description: For photos that lack such a label.
        split:
          $ref: '#/components/schemas/SplitEnum'
        frame:
          allOf:
          - $ref: '#/components/schemas/FrameEnum'
          description: The pixels that labels of EXIF-rotated photos refer to.
        no_blur:
          type: boolean
          description: Declare the photos already anonymous.
        replace_labels:
          type: boolean
          description: Store the labels as revisions of those that people have made
            or edited.
        create_fields:
          type: boolean
          description: Add the fields, choices and signs that the files have to the
            project.
        encoding:
          type: string
          minLength: 1
          description: Of the label files, such as big5. UTF-8, UTF-16 and GBK need
            none.
          maxLength: 40
        rows:
          allOf:
          - $ref: '#/components/schemas/RowsEnum'
          description: The layout of files with a line of text a row.
        text_field:
          type: string
          minLength: 1
          description: The attribute, control or field that holds a line's text.
          maxLength: 100
        empty_is_no_text:
          type: boolean
          description: Take a frame without shapes for a photo without text, not for
            an untouched one.
        difficult_is_legible:
          type: boolean
          description: Take a line that is marked difficult, and has a text, for legible.
    ImportStanding:
      enum:
      - accepted
      - review
      - suggestions
      type: string
    Interval:
      type: object
      properties:
        value:
          type: number
          format: double
        low:
          type: number
          format: double
        high:
          type: number
          format: double
      required:
      - high
      - low
      - value
    Invitation:
      type: object
      properties:
        role:
          $ref: '#/components/schemas/RoleEnum'
        id:
          type: integer
        uses_left:
          type: integer
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - id
      - role
      - uses_left
    InviteRequest:
      type: object
      properties:
        role:
          $ref: '#/components/schemas/RoleEnum'
        uses:
          type: integer
          maximum: 1000
          minimum: 1
          default: 1
      required:
      - role
    Job:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        kind:
          type: string
          readOnly: true
        state:
          allOf:
          - $ref: '#/components/schemas/JobState'
          readOnly: true
        progress:
          type: number
          format: double
          readOnly: true
          description: From 0 to 1.
        report:
          type: object
          additionalProperties: {}
          readOnly: true
          description: Depends on the kind; see docs/api.md.
        error:
          type: string
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        finished_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
      required:
      - created_at
      - error
      - finished_at
      - id
      - kind
      - progress
      - report
      - state
    JobPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Job'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    JobState:
      enum:
      - queued
      - running
      - done
      - failed
      - cancelled
      type: string
    KeptCoversRequest:
      type: object
      properties:
        covers:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 24
          maxItems: 10000
      required:
      - covers
    KeyEnum:
      enum:
      - '7'
      - '8'
      - '9'
      - '0'
      - '['
      - ']'
      - ;
      - ''''
      - ','
      - .
      - \
      type: string
    Keyword:
      type: object
      properties:
        text:
          type: string
          maxLength: 1000
        mask:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: A rough polygon around the keyword.
        boxes:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 3
            maxItems: 200
          description: Confirmed in a confirm task; ignored in a submit.
      required:
      - text
    KeywordOutcome:
      type: object
      properties:
        text:
          type: string
        read:
          type: boolean
      required:
      - read
      - text
    KeywordRequest:
      type: object
      properties:
        text:
          type: string
          maxLength: 1000
        mask:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: A rough polygon around the keyword.
        boxes:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 3
            maxItems: 200
          description: Confirmed in a confirm task; ignored in a submit.
      required:
      - text
    KindErrorRate:
      type: object
      properties:
        rate:
          type: number
          format: double
          description: The share of the units that is wrong.
        low:
          type: number
          format: double
          description: Of its 95% interval.
        high:
          type: number
          format: double
        units:
          type: integer
        kind:
          $ref: '#/components/schemas/TaskKind'
      required:
      - high
      - kind
      - low
      - rate
      - units
    KnownName:
      type: object
      properties:
        text:
          type: string
        listed:
          type: boolean
        photos:
          type: integer
          description: How many have it as an accepted keyword.
      required:
      - listed
      - photos
      - text
    KnownNames:
      type: object
      properties:
        listed:
          type: integer
          description: The size of the list.
        keywords:
          type: integer
          description: How many different accepted keywords count as names.
        names:
          type: array
          items:
            $ref: '#/components/schemas/KnownName'
          description: The first that match.
        more:
          type: boolean
          description: Further names match.
        problem:
          type: string
          description: Why the list can't be used, if so.
      required:
      - keywords
      - listed
      - more
      - names
      - problem
    LabelKindRequest:
      type: object
      properties:
        kind:
          allOf:
          - $ref: '#/components/schemas/NewTaskKind'
          default: full
          description: A weak label has keywords.
    LabelStanding:
      enum:
      - to_label
      - rework
      - in_review
      - accepted
      type: string
    LabelState:
      enum:
      - accepted
      - in_review
      - rework
      type: string
    Labels:
      type: object
      description: '`lines` if full, `keywords` if weak, `boxes` if confirm. An empty
        list says that there is no text.'
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          maxItems: 5000
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/Keyword'
          maxItems: 5000
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/Box'
          maxItems: 5000
        photo_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: Of a full label.
        suggestion:
          type: string
          nullable: true
          description: The suggestion that the work began from.
          maxLength: 24
    LateWork:
      type: object
      properties:
        id:
          type: integer
        username:
          type: string
        kind:
          $ref: '#/components/schemas/TaskKind'
        saved_at:
          type: string
          format: date-time
        photo:
          $ref: '#/components/schemas/Photo'
        labels:
          $ref: '#/components/schemas/Labels'
      required:
      - id
      - kind
      - labels
      - photo
      - saved_at
      - username
    LateWorkPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LateWork'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Lead:
      type: object
      properties:
        photos:
          type: integer
        rival:
          type: number
          format: double
        candidate:
          type: number
          format: double
        low:
          type: number
          format: double
          description: Of the 95% interval of `candidate` minus `rival`.
        high:
          type: number
          format: double
        won:
          type: integer
          description: The photos that the candidate read better.
        lost:
          type: integer
      required:
      - candidate
      - high
      - lost
      - low
      - photos
      - rival
      - won
    Learning:
      type: object
      properties:
        network:
          type: string
          description: That of the newest version, if there is one.
        curve:
          type: array
          items:
            $ref: '#/components/schemas/CurvePoint'
          description: That network's versions, oldest first.
        free:
          type: integer
          description: Images with no full label and no task under way.
        scored:
          type: integer
          description: Those of them that the active model has scored.
        weak_only:
          type: boolean
          description: The project has weak labels or tasks, but no full ones.
        new_lines:
          type: integer
          description: Accepted since the last run was started.
      required:
      - curve
      - free
      - network
      - new_lines
      - scored
      - weak_only
    Line:
      type: object
      properties:
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
        suggested:
          type: array
          items:
            type: string
            maxLength: 100
          description: The ids of the fields, and "sign", that no person has decided.
            Only drafts keep them.
          maxItems: 51
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          description: Pixels of the upright image, clockwise from the text's top
            left.
        text:
          type: string
          default: ''
          maxLength: 1000
        illegible:
          type: boolean
          default: false
        status:
          allOf:
          - $ref: '#/components/schemas/StatusEnum'
          description: Where the line stands in the editor. Only drafts keep it.
        score:
          type: number
          format: double
          description: The model's confidence in a suggested line.
        other_form:
          type: boolean
          description: The model reads the keyword in another case, width or script
            form.
        read_better:
          type: boolean
          description: A match in whose place the model's own reading is offered.
        doubts:
          type: array
          items:
            $ref: '#/components/schemas/Doubt'
          maxItems: 1000
        alternatives:
          type: array
          items:
            type: string
            maxLength: 1000
          description: Other readings of the whole line, the likeliest first. Only
            drafts keep them.
          maxItems: 100
      required:
      - points
    LineCheck:
      enum:
      - outside_set
      - mixed_width
      - stray_space
      - letter_in_number
      - too_long
      - doubled
      - spelling
      type: string
    LineChecks:
      type: object
      properties:
        checks:
          type: array
          items:
            $ref: '#/components/schemas/CheckCount'
        authors:
          type: array
          items:
            $ref: '#/components/schemas/Author'
          description: The people to filter by.
        unindexed:
          type: integer
      required:
      - authors
      - checks
      - unindexed
    LineDifference:
      type: object
      properties:
        before:
          allOf:
          - $ref: '#/components/schemas/ChangedLine'
          nullable: true
          description: Null if the line was added.
        after:
          allOf:
          - $ref: '#/components/schemas/ChangedLine'
          nullable: true
          description: Null if it was deleted.
      required:
      - after
      - before
    LineOutcome:
      enum:
      - planned
      - unticked
      - replaced
      - left
      - invalid
      - undone
      - kept
      type: string
    LineRequest:
      type: object
      properties:
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
        suggested:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          description: The ids of the fields, and "sign", that no person has decided.
            Only drafts keep them.
          maxItems: 51
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          description: Pixels of the upright image, clockwise from the text's top
            left.
        text:
          type: string
          default: ''
          maxLength: 1000
        illegible:
          type: boolean
          default: false
        status:
          allOf:
          - $ref: '#/components/schemas/StatusEnum'
          description: Where the line stands in the editor. Only drafts keep it.
        score:
          type: number
          format: double
          description: The model's confidence in a suggested line.
        other_form:
          type: boolean
          description: The model reads the keyword in another case, width or script
            form.
        read_better:
          type: boolean
          description: A match in whose place the model's own reading is offered.
        doubts:
          type: array
          items:
            $ref: '#/components/schemas/DoubtRequest'
          maxItems: 1000
        alternatives:
          type: array
          items:
            type: string
            maxLength: 1000
          description: Other readings of the whole line, the likeliest first. Only
            drafts keep them.
          maxItems: 100
      required:
      - points
    LinesToDescribeRequest:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineRequest'
          maxItems: 5000
      required:
      - lines
    Link:
      type: object
      properties:
        id:
          type: integer
        link:
          type: string
          description: Shown only this once. Its last part is the secret.
      required:
      - id
      - link
    ListedTask:
      type: object
      properties:
        id:
          type: integer
        image:
          type: integer
        name:
          type: string
          description: Of its photo.
        kind:
          $ref: '#/components/schemas/TaskKind'
        purpose:
          $ref: '#/components/schemas/PurposeEnum'
        state:
          $ref: '#/components/schemas/TaskState'
        round:
          type: integer
        username:
          type: string
          nullable: true
          description: Who holds it, who it is kept for, or who made its label.
      required:
      - id
      - image
      - kind
      - name
      - purpose
      - round
      - state
      - username
    ListedTaskPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListedTask'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    LookupRequest:
      type: object
      description: A character to look up. With neither `box` nor `strokes`, it only
        checks that the index is built.
      properties:
        box:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          description: Around one character, clockwise from its top left.
        strokes:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 1
            maxItems: 200
          description: A sketch, on any scale.
          maxItems: 100
          minItems: 1
        any_rotation:
          type: boolean
          default: false
          description: The character may be turned any way.
    Member:
      type: object
      properties:
        role:
          $ref: '#/components/schemas/RoleEnum'
        user:
          $ref: '#/components/schemas/Person'
        site_admin:
          type: boolean
          description: They can be neither demoted nor removed.
        may_contribute:
          type: boolean
        paused:
          description: Why they get no work.
          oneOf:
          - $ref: '#/components/schemas/PausedEnum'
          - $ref: '#/components/schemas/BlankEnum'
        joined_at:
          type: string
          format: date-time
        last_active:
          type: string
          format: date
          nullable: true
          description: The last day with working time.
        recent_items:
          type: integer
          description: Labels accepted and verdicts given in the last 7 days.
        recent_seconds:
          type: number
          format: double
          description: Worked in those days.
      required:
      - joined_at
      - last_active
      - may_contribute
      - paused
      - recent_items
      - recent_seconds
      - role
      - site_admin
      - user
    Mistakes:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Outcome'
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/KeywordOutcome'
          description: Of a held-out weak label.
        name:
          type: string
        photo:
          $ref: '#/components/schemas/Photo'
      required:
      - keywords
      - lines
      - name
      - photo
    MistakesPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Mistakes'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    ModeEnum:
      enum:
      - folded
      - exact
      - regex
      type: string
    ModelVerdict:
      enum:
      - better
      - worse
      - mixed
      - unclear
      - too_few
      - no_rival
      type: string
    ModelVersion:
      type: object
      properties:
        active:
          type: boolean
        val_scores:
          $ref: '#/components/schemas/Scores'
        test_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
        rival_scores:
          $ref: '#/components/schemas/Scores'
        comparison:
          allOf:
          - $ref: '#/components/schemas/Comparison'
          nullable: true
          description: With its rival. Null if an earlier release trained it.
        verdict:
          description: Blank if it has no `comparison`.
          oneOf:
          - $ref: '#/components/schemas/ModelVerdict'
          - $ref: '#/components/schemas/BlankEnum'
        test_prefilled:
          type: integer
          description: Test labels that began as a model's suggestions.
        number:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        network:
          type: string
          maxLength: 20
        preset:
          type: string
          readOnly: true
          description: For `csvt` small or paper; for `ppocr` the pretrained model
            that it stems from.
        copied_from:
          type: string
          readOnly: true
          description: Another project and version, whose figures these are.
        weights_of:
          type: integer
          readOnly: true
          nullable: true
          description: If its run gained nothing, the version whose weights it holds;
            0 is the pretrained model.
        rival:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The version that was active when this one was scored.
        rival_preset:
          type: string
          readOnly: true
          description: If the rival is 0, which pretrained model that was.
        full_images:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        weak_images:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        lines:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: Legible ones, in the full labels.
        keywords:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        confirmed_boxes:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        seconds_of_work:
          type: number
          format: double
          description: What people spent here on those labels and their review.
        added_characters:
          type: string
          description: Those that the model it started from lacked.
        match_recall:
          type: number
          format: double
          readOnly: true
          nullable: true
          description: Of keyword matching on val, in percent.
        match_precision:
          type: number
          format: double
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        job:
          type: integer
      required:
      - active
      - added_characters
      - comparison
      - confirmed_boxes
      - copied_from
      - created_at
      - full_images
      - job
      - keywords
      - lines
      - match_precision
      - match_recall
      - network
      - number
      - preset
      - rival
      - rival_preset
      - rival_scores
      - seconds_of_work
      - test_prefilled
      - test_scores
      - val_scores
      - verdict
      - weak_images
      - weights_of
    NameOffer:
      type: object
      properties:
        text:
          type: string
        mask:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          description: A rough polygon around the name.
        known:
          type: boolean
          description: It is one of the project's known names.
      required:
      - known
      - mask
      - text
    NameOffers:
      type: object
      properties:
        offers:
          type: array
          items:
            $ref: '#/components/schemas/NameOffer'
          description: The likeliest first.
      required:
      - offers
    NamePromptRequest:
      type: object
      properties:
        strokes:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 1
            maxItems: 200
          description: One for each row of the name, or one point on it. If empty,
            the most prominent name.
          maxItems: 4
    NamesReport:
      type: object
      properties:
        added:
          type: integer
        known:
          type: integer
          description: They were in the list already.
        listed:
          type: integer
          description: The size of the list now.
        duplicates:
          type: integer
        problem_count:
          type: integer
          description: Rows that gave no name.
        problems:
          type: array
          items:
            type: string
          description: The first of those.
        notes:
          type: array
          items:
            type: string
          description: How the file was understood.
      required:
      - added
      - duplicates
      - known
      - listed
      - notes
      - problem_count
      - problems
    NetworkEnum:
      enum:
      - ppocr
      - csvt
      type: string
    NewAnswerRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 2000
        to_guidelines:
          type: boolean
          default: false
          description: Append both to the guidelines.
      required:
      - text
    NewCoverRequest:
      type: object
      properties:
        kind:
          allOf:
          - $ref: '#/components/schemas/CoverKind'
          default: face
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
      required:
      - points
    NewExampleRequest:
      type: object
      properties:
        line:
          type: integer
          maximum: 5000
          minimum: 0
          nullable: true
        is_right:
          type: boolean
        note:
          type: string
          default: ''
          maxLength: 500
      required:
      - is_right
    NewFontRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
      required:
      - file
    NewMemberRequest:
      type: object
      properties:
        role:
          $ref: '#/components/schemas/RoleEnum'
        username:
          type: string
          minLength: 1
          maxLength: 60
      required:
      - role
      - username
    NewNamesRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: Text, CSV, TSV or XLSX.
        encoding:
          type: string
          default: ''
          description: Of the file.
          maxLength: 40
        names:
          type: array
          items:
            type: string
        replace:
          type: boolean
          default: false
          description: They take the place of the list.
    NewPasswordRequest:
      type: object
      properties:
        password:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - password
    NewPictureRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
      required:
      - file
    NewProjectRequest:
      type: object
      properties:
        fields:
          type: array
          items:
            $ref: '#/components/schemas/FieldDefinitionRequest'
          description: What is asked about each line and photo. A field or choice
            that is left out is retired.
          maxItems: 50
        template:
          allOf:
          - $ref: '#/components/schemas/TemplateEnum'
          writeOnly: true
          description: Adds its fields, and turns `signs` on.
        copy_from:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          writeOnly: true
          description: A project whose settings, fields, rates, people and active
            model it starts with.
        name:
          type: string
          minLength: 1
          maxLength: 100
        guidelines:
          type: string
          maxLength: 50000
        unit:
          description: What one box holds. If empty, each model version splits lines
            as its training found best.
          oneOf:
          - $ref: '#/components/schemas/UnitEnum'
          - $ref: '#/components/schemas/BlankEnum'
        character_set:
          description: Other characters fail a check. If empty, only unprintable ones
            do.
          oneOf:
          - $ref: '#/components/schemas/CharacterSetEnum'
          - $ref: '#/components/schemas/BlankEnum'
        characters:
          type: string
          description: Further characters that the set includes.
          maxLength: 100000
        signs:
          type: boolean
          description: Whether lines are grouped into signs.
        working_alone:
          type: boolean
          description: Submitted means accepted, unchecked.
        currency:
          type: string
          minLength: 1
          pattern: ^[A-Z]{3}$
          maxLength: 3
        time_zone:
          type: string
          minLength: 1
          description: Where its days begin and end.
          maxLength: 64
        budget:
          type: string
          format: decimal
          pattern: ^-?\d{0,12}(?:\.\d{0,2})?$
          nullable: true
          description: Once this is spent, no more tasks are handed out.
        budget_warning_percent:
          type: integer
          maximum: 100
          minimum: 1
        lease_minutes:
          type: integer
          maximum: 1440
          minimum: 1
        full_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        weak_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        review_plan:
          allOf:
          - $ref: '#/components/schemas/ReviewPlanEnum'
          description: Check a share of the images of every chunk, or a share of the
            chunks whole.
        sample_percent:
          type: integer
          maximum: 100
          minimum: 1
          description: The share that is checked.
        sample_floor:
          type: integer
          maximum: 100000
          minimum: 0
          description: The sample grows to this many units.
        pass_percent:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
        rework_by:
          $ref: '#/components/schemas/ReworkByEnum'
        gold_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks that are gold, if any images are.
        gold_bar_percent:
          type: integer
          maximum: 100
          minimum: 0
        qualification_tasks:
          type: integer
          maximum: 100
          minimum: 0
          description: Gold tasks that come before a newcomer's first.
        second_opinion_percent:
          type: integer
          maximum: 100
          minimum: 0
        least_seconds:
          type: number
          format: double
          maximum: 600
          minimum: 0
          description: Faster answers pause a person; 0 allows any pace.
        most_skips:
          type: integer
          maximum: 10000
          minimum: 0
          description: So many in a row pause a person; 0 never does.
        match_precision:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
          description: Training fits the threshold of keyword matching for this precision,
            in percent.
        random_percent:
          type: integer
          maximum: 100
          minimum: 0
          description: The share of the images that chance chooses and orders. The
            model does the rest.
        unassisted_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks without the model's help, val first. Their
            labels judge models.
        autopilot:
          type: boolean
          description: Train again whenever enough is newly accepted.
        autopilot_lines:
          type: integer
          maximum: 100000000
          minimum: 1
          description: That many lines; a weak label counts as one.
        autopilot_minutes:
          type: number
          format: double
          maximum: 10080
          minimum: 0.1
          description: The length of those runs.
        train_parts:
          type: integer
          maximum: 100
          minimum: 1
        val_parts:
          type: integer
          maximum: 100
          minimum: 0
        test_parts:
          type: integer
          maximum: 100
          minimum: 0
      required:
      - name
    NewQuestionRequest:
      type: object
      description: Labels that come with it are saved as the task's draft.
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineRequest'
          maxItems: 5000
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/KeywordRequest'
          maxItems: 5000
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxRequest'
          maxItems: 5000
        photo_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: Of a full label.
        suggestion:
          type: string
          nullable: true
          minLength: 1
          description: The suggestion that the work began from.
          maxLength: 24
        writer:
          type: string
          minLength: 1
          description: An id that the editor makes up.
          maxLength: 40
        base_revision:
          type: integer
          minimum: 0
          description: Of the draft that the editor opened with, or 0. Without it,
            any draft is overwritten.
        activity:
          type: array
          items:
            type: number
            format: double
            maximum: 31536000
            minimum: 0
          description: When the person gave input, in seconds before this request.
            Gaps of up to 60 s count.
          maxItems: 20000
        text:
          type: string
          minLength: 1
          maxLength: 1000
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: The line that it is about.
      required:
      - text
    NewRateRequest:
      type: object
      properties:
        amount:
          type: string
          format: decimal
          pattern: ^-?\d{0,6}(?:\.\d{0,4})?$
        per:
          allOf:
          - $ref: '#/components/schemas/PerEnum'
          default: hour
        user_id:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          nullable: true
          description: Everybody, if null.
        activity:
          oneOf:
          - $ref: '#/components/schemas/WorkActivity'
          - $ref: '#/components/schemas/BlankEnum'
        starts_on:
          type: string
          format: date
          nullable: true
          description: If null, it holds from now, and for work without a rate.
      required:
      - amount
    NewReplacementRequest:
      type: object
      properties:
        kind:
          allOf:
          - $ref: '#/components/schemas/NewTaskKind'
          default: full
          description: A weak label has keywords.
        text:
          type: string
          maxLength: 200
        mode:
          allOf:
          - $ref: '#/components/schemas/ModeEnum'
          default: folded
          description: Folded ignores case, width, script form and punctuation.
        person:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
          description: Its annotator; 0 for imported labels.
        chunk:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        split:
          $ref: '#/components/schemas/SplitEnum'
        state:
          $ref: '#/components/schemas/LabelState'
        tag:
          type: string
          minLength: 1
          maxLength: 50
        photo:
          type: string
          minLength: 1
          description: Its key, or its short id.
          pattern: ^[0-9a-f]{1,24}$
        check:
          allOf:
          - $ref: '#/components/schemas/LineCheck'
          description: One that the line fails.
        illegible:
          type: boolean
          nullable: true
        field:
          type: string
          minLength: 1
          description: The id of a field of lines.
          maxLength: 100
        value:
          type: string
          minLength: 1
          description: Of `field`, as the field counts name it. Without it, none.
          maxLength: 100
        min_length:
          type: integer
          maximum: 65535
          minimum: 0
          description: In characters.
        max_length:
          type: integer
          maximum: 65535
          minimum: 0
        min_height:
          type: integer
          maximum: 65535
          minimum: 0
          description: In pixels.
        max_height:
          type: integer
          maximum: 65535
          minimum: 0
        min_disagreement:
          type: integer
          maximum: 65535
          minimum: 0
          description: Of the model, from 0 to 100.
        max_disagreement:
          type: integer
          maximum: 65535
          minimum: 0
        replacement:
          type: string
          description: It takes the place of each match. After a regular expression,
            \1 is its first group.
          maxLength: 200
        set_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: In place of `replacement`. An empty text clears a field.
    NewTaskKind:
      enum:
      - full
      - weak
      type: string
    NewTasksRequest:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
        count:
          type: integer
          maximum: 1000000000
          minimum: 1
          description: Choose this many at random.
        promote:
          type: boolean
          default: false
          description: Choose among images with a weak label, not among untouched
            ones.
      required:
      - kind
    NewToken:
      type: object
      properties:
        id:
          type: integer
        secret:
          type: string
          description: Shown only this once.
      required:
      - id
      - secret
    Notice:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        code:
          type: string
          maxLength: 40
        details:
          type: object
          additionalProperties: {}
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - code
      - created_at
      - details
      - id
    NullEnum:
      enum:
      - null
    Offer:
      type: object
      description: The project and role that an invitation gives. Both are null in
        the first admin's link.
      properties:
        project:
          type: string
          nullable: true
        role:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/RoleEnum'
          - $ref: '#/components/schemas/NullEnum'
      required:
      - project
      - role
    Opinions:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        images:
          type: integer
        conflicts:
          type: integer
          description: Images on which the two differ.
        lines:
          type: integer
        differing:
          type: integer
      required:
      - conflicts
      - differing
      - images
      - kind
      - lines
    Outcome:
      type: object
      properties:
        outcome:
          $ref: '#/components/schemas/OutcomeOutcomeEnum'
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
        truth:
          type: string
          nullable: true
        reading:
          type: string
          nullable: true
      required:
      - outcome
      - points
      - reading
      - truth
    OutcomeOutcomeEnum:
      enum:
      - right
      - misread
      - missed
      - extra
      - unlabelled
      type: string
    OwnAdjustment:
      type: object
      properties:
        day:
          type: string
          format: date
        amount:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        reason:
          type: string
      required:
      - amount
      - day
      - reason
    OwnCover:
      type: object
      properties:
        id:
          type: string
        kind:
          $ref: '#/components/schemas/CoverKind'
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
      required:
      - id
      - kind
      - points
    OwnWork:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        accepted:
          type: integer
        in_review:
          type: integer
        returned:
          type: integer
      required:
      - accepted
      - in_review
      - kind
      - returned
    PaidFor:
      enum:
      - full
      - weak
      - confirm
      - rework
      - review
      - adjustment
      type: string
    PassCurve:
      type: object
      properties:
        lines_per_image:
          type: number
          format: double
        accuracy:
          type: array
          items:
            type: number
            format: double
          description: A chunk's true accuracy. The other lists say how often it passes.
        full:
          type: array
          items:
            type: number
            format: double
          description: With independent errors.
        full_clustered:
          type: array
          items:
            type: number
            format: double
          description: If each image is either all right or all wrong.
        weak:
          type: array
          items:
            type: number
            format: double
      required:
      - accuracy
      - full
      - full_clustered
      - lines_per_image
      - weak
    PasswordChangeRequest:
      type: object
      properties:
        current:
          type: string
          minLength: 1
          maxLength: 1000
        new:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - current
      - new
    PatchedLineChangeRequest:
      type: object
      properties:
        text:
          type: string
          maxLength: 1000
        illegible:
          type: boolean
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: Those that change; an empty text clears one.
        sign:
          type: integer
          maximum: 1000000
          minimum: 1
          nullable: true
          description: A number that the lines of one sign share.
        overwrite:
          type: boolean
          description: Even if somebody has changed the line.
    PatchedProjectChangeRequest:
      type: object
      properties:
        fields:
          type: array
          items:
            $ref: '#/components/schemas/FieldDefinitionRequest'
          description: What is asked about each line and photo. A field or choice
            that is left out is retired.
          maxItems: 50
        template:
          allOf:
          - $ref: '#/components/schemas/TemplateEnum'
          writeOnly: true
          description: Adds its fields, and turns `signs` on.
        expected:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Settings as you last read them. If somebody has changed one
            since, nothing is saved.
        name:
          type: string
          minLength: 1
          maxLength: 100
        guidelines:
          type: string
          maxLength: 50000
        unit:
          description: What one box holds. If empty, each model version splits lines
            as its training found best.
          oneOf:
          - $ref: '#/components/schemas/UnitEnum'
          - $ref: '#/components/schemas/BlankEnum'
        character_set:
          description: Other characters fail a check. If empty, only unprintable ones
            do.
          oneOf:
          - $ref: '#/components/schemas/CharacterSetEnum'
          - $ref: '#/components/schemas/BlankEnum'
        characters:
          type: string
          description: Further characters that the set includes.
          maxLength: 100000
        signs:
          type: boolean
          description: Whether lines are grouped into signs.
        working_alone:
          type: boolean
          description: Submitted means accepted, unchecked.
        currency:
          type: string
          minLength: 1
          pattern: ^[A-Z]{3}$
          maxLength: 3
        time_zone:
          type: string
          minLength: 1
          description: Where its days begin and end.
          maxLength: 64
        budget:
          type: string
          format: decimal
          pattern: ^-?\d{0,12}(?:\.\d{0,2})?$
          nullable: true
          description: Once this is spent, no more tasks are handed out.
        budget_warning_percent:
          type: integer
          maximum: 100
          minimum: 1
        lease_minutes:
          type: integer
          maximum: 1440
          minimum: 1
        full_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        weak_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        review_plan:
          allOf:
          - $ref: '#/components/schemas/ReviewPlanEnum'
          description: Check a share of the images of every chunk, or a share of the
            chunks whole.
        sample_percent:
          type: integer
          maximum: 100
          minimum: 1
          description: The share that is checked.
        sample_floor:
          type: integer
          maximum: 100000
          minimum: 0
          description: The sample grows to this many units.
        pass_percent:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
        rework_by:
          $ref: '#/components/schemas/ReworkByEnum'
        gold_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks that are gold, if any images are.
        gold_bar_percent:
          type: integer
          maximum: 100
          minimum: 0
        qualification_tasks:
          type: integer
          maximum: 100
          minimum: 0
          description: Gold tasks that come before a newcomer's first.
        second_opinion_percent:
          type: integer
          maximum: 100
          minimum: 0
        least_seconds:
          type: number
          format: double
          maximum: 600
          minimum: 0
          description: Faster answers pause a person; 0 allows any pace.
        most_skips:
          type: integer
          maximum: 10000
          minimum: 0
          description: So many in a row pause a person; 0 never does.
        match_precision:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
          description: Training fits the threshold of keyword matching for this precision,
            in percent.
        random_percent:
          type: integer
          maximum: 100
          minimum: 0
          description: The share of the images that chance chooses and orders. The
            model does the rest.
        unassisted_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks without the model's help, val first. Their
            labels judge models.
        autopilot:
          type: boolean
          description: Train again whenever enough is newly accepted.
        autopilot_lines:
          type: integer
          maximum: 100000000
          minimum: 1
          description: That many lines; a weak label counts as one.
        autopilot_minutes:
          type: number
          format: double
          maximum: 10080
          minimum: 0.1
          description: The length of those runs.
        train_parts:
          type: integer
          maximum: 100
          minimum: 1
        val_parts:
          type: integer
          maximum: 100
          minimum: 0
        test_parts:
          type: integer
          maximum: 100
          minimum: 0
    PausedEnum:
      enum:
      - admin
      - qualification
      - gold
      - haste
      - skips
      type: string
    PausedForEnum:
      enum:
      - admin
      - qualification
      - gold
      - haste
      - skips
      type: string
    Payee:
      type: object
      properties:
        user_id:
          type: integer
        username:
          type: string
        amount:
          type: string
      required:
      - amount
      - user_id
      - username
    Payroll:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        currency:
          type: string
        total:
          type: string
        people:
          type: array
          items:
            $ref: '#/components/schemas/Payee'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/PayrollLine'
        unpriced:
          type: boolean
          description: Some of the work has no rate, so the total leaves it out.
        payees:
          type: array
          items:
            $ref: '#/components/schemas/Person'
          readOnly: true
          description: All who can be paid, also former members.
      required:
      - currency
      - first_day
      - last_day
      - lines
      - payees
      - people
      - total
      - unpriced
    PayrollLine:
      type: object
      properties:
        user_id:
          type: integer
        username:
          type: string
        activity:
          $ref: '#/components/schemas/PaidFor'
        milliseconds:
          type: integer
        items:
          type: integer
        rate:
          type: string
          format: decimal
          pattern: ^-?\d{0,8}(?:\.\d{0,4})?$
          nullable: true
        per:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/PerEnum'
          - $ref: '#/components/schemas/NullEnum'
        amount:
          type: string
        reason:
          type: string
      required:
      - activity
      - amount
      - items
      - milliseconds
      - per
      - rate
      - reason
      - user_id
      - username
    PerEnum:
      enum:
      - hour
      - item
      type: string
    Period:
      type: object
      properties:
        first_day:
          type: string
          format: date
          readOnly: true
        last_day:
          type: string
          format: date
        total:
          type: string
          readOnly: true
      required:
      - first_day
      - last_day
      - total
    PeriodRequest:
      type: object
      properties:
        last_day:
          type: string
          format: date
        expected_total:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
          writeOnly: true
          description: The total that you have seen. If it has changed, nothing is
            closed.
      required:
      - last_day
    Person:
      type: object
      properties:
        id:
          type: integer
        username:
          type: string
      required:
      - id
      - username
    PersonQuality:
      type: object
      properties:
        user_id:
          type: integer
        username:
          type: string
        paused:
          oneOf:
          - $ref: '#/components/schemas/PausedEnum'
          - $ref: '#/components/schemas/BlankEnum'
        checks:
          $ref: '#/components/schemas/Score'
        gold:
          $ref: '#/components/schemas/Score'
        prefill_errors:
          allOf:
          - $ref: '#/components/schemas/Score'
          description: '`units` are the errors in their gold tasks'' pre-fill, and
            `wrong` those let through.'
        opinions:
          $ref: '#/components/schemas/Score'
      required:
      - checks
      - gold
      - opinions
      - paused
      - prefill_errors
      - user_id
      - username
    Photo:
      type: object
      properties:
        key:
          type: string
        url:
          type: string
          readOnly: true
        width:
          type: integer
        height:
          type: integer
      required:
      - height
      - key
      - url
      - width
    Picture:
      type: object
      properties:
        address:
          type: string
          description: For Markdown, as in ![](pictures/KEY).
      required:
      - address
    Plan:
      type: object
      properties:
        kinds:
          type: array
          items:
            $ref: '#/components/schemas/PlannedKind'
        selection:
          allOf:
          - $ref: '#/components/schemas/Selection'
          description: Post this to `selection` to create the tasks.
        hours_in_hand:
          type: number
          format: double
          description: What the present tasks will take.
        budget_left:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
          nullable: true
          description: Of the project's, after the present tasks.
        takes_all_photos:
          type: boolean
          description: None is left for the rest of the budget.
        expected_f:
          allOf:
          - $ref: '#/components/schemas/Interval'
          nullable: true
          description: 'With its 90% range. Null with too few runs: the mix is then
            the paper''s.'
        unscored:
          type: integer
          description: Free images that the model, if it chooses, has yet to score.
        least_runs:
          type: integer
          description: On as many different amounts of labels.
      required:
      - budget_left
      - expected_f
      - hours_in_hand
      - kinds
      - least_runs
      - selection
      - takes_all_photos
      - unscored
    PlannedKind:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        images:
          type: integer
          description: The tasks that posting `selection` creates.
        hours:
          type: number
          format: double
          description: With rework and review.
        cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        seconds_per_image:
          type: number
          format: double
          description: Of a usual image, with rework and review.
        assumed:
          type: boolean
          description: Too few tasks have been timed, so that is the paper's.
      required:
      - assumed
      - cost
      - hours
      - images
      - kind
      - seconds_per_image
    PointingRequest:
      type: object
      properties:
        box:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          description: A polygon around a line.
        stroke:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 1
          maxItems: 200
          description: Points along a line, or one point on it.
    PresetEnum:
      enum:
      - small
      - paper
      type: string
    PrivacyEnum:
      enum:
      - waiting
      - searched
      - declared
      type: string
    Progress:
      type: object
      properties:
        images:
          type: integer
        blurring:
          type: integer
          description: Images that wait to be blurred.
        tags:
          type: array
          items:
            type: string
        untouched:
          type: integer
          description: Images with no label and no task.
        untouched_for_weak:
          type: integer
          description: Of those, the ones outside val and test.
        promotable:
          type: integer
          description: Images with a weak label and no full label or task.
        confirmable:
          type: integer
          description: Of those, the ones with matches that nobody has confirmed.
        flagged:
          type: integer
          description: Of those, the ones with a keyword that the model can't find.
        splits:
          $ref: '#/components/schemas/Splits'
        stages:
          type: array
          items:
            $ref: '#/components/schemas/Stage'
      required:
      - blurring
      - confirmable
      - flagged
      - images
      - promotable
      - splits
      - stages
      - tags
      - untouched
      - untouched_for_weak
    Project:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        role:
          allOf:
          - $ref: '#/components/schemas/RoleEnum'
          readOnly: true
          description: The caller's.
        fields:
          type: array
          items:
            $ref: '#/components/schemas/FieldDefinition'
          description: What is asked about each line and photo. A field or choice
            that is left out is retired.
          maxItems: 50
        name:
          type: string
          maxLength: 100
        guidelines:
          type: string
          maxLength: 50000
        pretrained_model:
          type: string
          readOnly: true
          description: 'The site''s choice: small, medium, or custom- and a hash.
            May be empty at first.'
        unit:
          description: What one box holds. If empty, each model version splits lines
            as its training found best.
          oneOf:
          - $ref: '#/components/schemas/UnitEnum'
          - $ref: '#/components/schemas/BlankEnum'
        character_set:
          description: Other characters fail a check. If empty, only unprintable ones
            do.
          oneOf:
          - $ref: '#/components/schemas/CharacterSetEnum'
          - $ref: '#/components/schemas/BlankEnum'
        characters:
          type: string
          description: Further characters that the set includes.
          maxLength: 100000
        signs:
          type: boolean
          description: Whether lines are grouped into signs.
        working_alone:
          type: boolean
          description: Submitted means accepted, unchecked.
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          maxLength: 3
        time_zone:
          type: string
          description: Where its days begin and end.
          maxLength: 64
        budget:
          type: string
          format: decimal
          pattern: ^-?\d{0,12}(?:\.\d{0,2})?$
          nullable: true
          description: Once this is spent, no more tasks are handed out.
        budget_warning_percent:
          type: integer
          maximum: 100
          minimum: 1
        lease_minutes:
          type: integer
          maximum: 1440
          minimum: 1
        full_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        weak_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        review_plan:
          allOf:
          - $ref: '#/components/schemas/ReviewPlanEnum'
          description: Check a share of the images of every chunk, or a share of the
            chunks whole.
        sample_percent:
          type: integer
          maximum: 100
          minimum: 1
          description: The share that is checked.
        sample_floor:
          type: integer
          maximum: 100000
          minimum: 0
          description: The sample grows to this many units.
        pass_percent:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
        rework_by:
          $ref: '#/components/schemas/ReworkByEnum'
        gold_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks that are gold, if any images are.
        gold_bar_percent:
          type: integer
          maximum: 100
          minimum: 0
        qualification_tasks:
          type: integer
          maximum: 100
          minimum: 0
          description: Gold tasks that come before a newcomer's first.
        second_opinion_percent:
          type: integer
          maximum: 100
          minimum: 0
        least_seconds:
          type: number
          format: double
          maximum: 600
          minimum: 0
          description: Faster answers pause a person; 0 allows any pace.
        most_skips:
          type: integer
          maximum: 10000
          minimum: 0
          description: So many in a row pause a person; 0 never does.
        match_precision:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
          description: Training fits the threshold of keyword matching for this precision,
            in percent.
        random_percent:
          type: integer
          maximum: 100
          minimum: 0
          description: The share of the images that chance chooses and orders. The
            model does the rest.
        unassisted_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks without the model's help, val first. Their
            labels judge models.
        autopilot:
          type: boolean
          description: Train again whenever enough is newly accepted.
        autopilot_lines:
          type: integer
          maximum: 100000000
          minimum: 1
          description: That many lines; a weak label counts as one.
        autopilot_minutes:
          type: number
          format: double
          maximum: 10080
          minimum: 0.1
          description: The length of those runs.
        train_parts:
          type: integer
          maximum: 100
          minimum: 1
        val_parts:
          type: integer
          maximum: 100
          minimum: 0
        test_parts:
          type: integer
          maximum: 100
          minimum: 0
        archived_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Since then it is read-only, and only admins see it.
        deleting:
          type: boolean
          readOnly: true
      required:
      - archived_at
      - deleting
      - id
      - name
      - pretrained_model
      - role
    ProjectDetail:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        role:
          allOf:
          - $ref: '#/components/schemas/RoleEnum'
          readOnly: true
          description: The caller's.
        fields:
          type: array
          items:
            $ref: '#/components/schemas/FieldDefinition'
          description: What is asked about each line and photo. A field or choice
            that is left out is retired.
          maxItems: 50
        has_names:
          type: boolean
          readOnly: true
          description: Whether it may have known names.
        name:
          type: string
          maxLength: 100
        guidelines:
          type: string
          maxLength: 50000
        pretrained_model:
          type: string
          readOnly: true
          description: 'The site''s choice: small, medium, or custom- and a hash.
            May be empty at first.'
        unit:
          description: What one box holds. If empty, each model version splits lines
            as its training found best.
          oneOf:
          - $ref: '#/components/schemas/UnitEnum'
          - $ref: '#/components/schemas/BlankEnum'
        character_set:
          description: Other characters fail a check. If empty, only unprintable ones
            do.
          oneOf:
          - $ref: '#/components/schemas/CharacterSetEnum'
          - $ref: '#/components/schemas/BlankEnum'
        characters:
          type: string
          description: Further characters that the set includes.
          maxLength: 100000
        signs:
          type: boolean
          description: Whether lines are grouped into signs.
        working_alone:
          type: boolean
          description: Submitted means accepted, unchecked.
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          maxLength: 3
        time_zone:
          type: string
          description: Where its days begin and end.
          maxLength: 64
        budget:
          type: string
          format: decimal
          pattern: ^-?\d{0,12}(?:\.\d{0,2})?$
          nullable: true
          description: Once this is spent, no more tasks are handed out.
        budget_warning_percent:
          type: integer
          maximum: 100
          minimum: 1
        lease_minutes:
          type: integer
          maximum: 1440
          minimum: 1
        full_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        weak_chunk_size:
          type: integer
          maximum: 5000
          minimum: 1
        review_plan:
          allOf:
          - $ref: '#/components/schemas/ReviewPlanEnum'
          description: Check a share of the images of every chunk, or a share of the
            chunks whole.
        sample_percent:
          type: integer
          maximum: 100
          minimum: 1
          description: The share that is checked.
        sample_floor:
          type: integer
          maximum: 100000
          minimum: 0
          description: The sample grows to this many units.
        pass_percent:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
        rework_by:
          $ref: '#/components/schemas/ReworkByEnum'
        gold_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks that are gold, if any images are.
        gold_bar_percent:
          type: integer
          maximum: 100
          minimum: 0
        qualification_tasks:
          type: integer
          maximum: 100
          minimum: 0
          description: Gold tasks that come before a newcomer's first.
        second_opinion_percent:
          type: integer
          maximum: 100
          minimum: 0
        least_seconds:
          type: number
          format: double
          maximum: 600
          minimum: 0
          description: Faster answers pause a person; 0 allows any pace.
        most_skips:
          type: integer
          maximum: 10000
          minimum: 0
          description: So many in a row pause a person; 0 never does.
        match_precision:
          type: string
          format: decimal
          pattern: ^-?\d{0,3}(?:\.\d{0,2})?$
          description: Training fits the threshold of keyword matching for this precision,
            in percent.
        random_percent:
          type: integer
          maximum: 100
          minimum: 0
          description: The share of the images that chance chooses and orders. The
            model does the rest.
        unassisted_percent:
          type: integer
          maximum: 50
          minimum: 0
          description: The share of tasks without the model's help, val first. Their
            labels judge models.
        autopilot:
          type: boolean
          description: Train again whenever enough is newly accepted.
        autopilot_lines:
          type: integer
          maximum: 100000000
          minimum: 1
          description: That many lines; a weak label counts as one.
        autopilot_minutes:
          type: number
          format: double
          maximum: 10080
          minimum: 0.1
          description: The length of those runs.
        train_parts:
          type: integer
          maximum: 100
          minimum: 1
        val_parts:
          type: integer
          maximum: 100
          minimum: 0
        test_parts:
          type: integer
          maximum: 100
          minimum: 0
        archived_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Since then it is read-only, and only admins see it.
        deleting:
          type: boolean
          readOnly: true
      required:
      - archived_at
      - deleting
      - has_names
      - id
      - name
      - pretrained_model
      - role
    PurposeEnum:
      enum:
      - regular
      - gold
      - second_opinion
      type: string
    Quality:
      type: object
      properties:
        error_rate:
          allOf:
          - $ref: '#/components/schemas/ErrorRate'
          nullable: true
          description: Of all labels that checks have accepted.
        kinds:
          type: array
          items:
            $ref: '#/components/schemas/KindErrorRate'
        uncovered_labels:
          type: integer
          description: 'Accepted without review: imported, or made alone.'
        opinions:
          type: array
          items:
            $ref: '#/components/schemas/Opinions'
        people:
          type: array
          items:
            $ref: '#/components/schemas/PersonQuality'
      required:
      - error_rate
      - kinds
      - opinions
      - people
      - uncovered_labels
    Question:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        username:
          type: string
        kind:
          $ref: '#/components/schemas/TaskKind'
        purpose:
          $ref: '#/components/schemas/PurposeEnum'
        image:
          type: integer
        photo:
          $ref: '#/components/schemas/Photo'
        text:
          type: string
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          nullable: true
          description: The line that it is about.
        answer:
          type: string
        answered_by:
          type: string
          nullable: true
      required:
      - answer
      - answered_by
      - at
      - id
      - image
      - kind
      - photo
      - points
      - purpose
      - text
      - username
    QuestionPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Question'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Rate:
      type: object
      properties:
        id:
          type: integer
        amount:
          type: string
          format: decimal
          pattern: ^-?\d{0,8}(?:\.\d{0,4})?$
        currency:
          type: string
        per:
          $ref: '#/components/schemas/PerEnum'
        user_id:
          type: integer
          nullable: true
        username:
          type: string
          nullable: true
        activity:
          oneOf:
          - $ref: '#/components/schemas/WorkActivity'
          - $ref: '#/components/schemas/BlankEnum'
        starts_at:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
        deletable:
          type: boolean
          readOnly: true
      required:
      - activity
      - amount
      - created_at
      - currency
      - deletable
      - id
      - per
      - starts_at
      - user_id
      - username
    Reading:
      type: object
      properties:
        line:
          allOf:
          - $ref: '#/components/schemas/Line'
          nullable: true
          description: Null if the model reads nothing there.
      required:
      - line
    Receipt:
      type: object
      properties:
        annotation:
          type: integer
        assignments:
          type: array
          items:
            $ref: '#/components/schemas/Assignment'
          description: With `claim`. If it is empty, a claim of its own says why.
      required:
      - annotation
    Record:
      type: object
      properties:
        adjustments:
          type: array
          items:
            $ref: '#/components/schemas/OwnAdjustment'
          description: The latest 50.
        work:
          type: array
          items:
            $ref: '#/components/schemas/OwnWork'
        units:
          type: integer
          description: Your lines and keywords in finished spot-checks.
        wrong:
          type: integer
        seconds:
          type: number
          format: double
        earnings:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        currency:
          type: string
      required:
      - adjustments
      - currency
      - earnings
      - seconds
      - units
      - work
      - wrong
    Release:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 100
        card:
          type: object
          additionalProperties: {}
          readOnly: true
          description: See docs/data.md.
        changes:
          type: array
          items:
            $ref: '#/components/schemas/Change'
          readOnly: true
          description: What privacy has overruled since.
      required:
      - card
      - changes
      - id
      - name
    ReleaseRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - name
    RemovedNameRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - name
    ReplacedLine:
      type: object
      properties:
        annotation:
          type: integer
          description: The id of its label.
        line:
          type: integer
          description: Its index in that.
        image:
          type: integer
        photo:
          type: string
          description: The photo's key.
        path:
          type: string
          nullable: true
          description: Where the photo came from. Null for reviewers.
        crop:
          type: string
        text:
          type: string
        illegible:
          type: boolean
        fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
        sign:
          type: integer
          nullable: true
        marks:
          type: array
          items:
            type: array
            items:
              type: integer
          description: The start and end of each match, in Unicode characters.
        id:
          type: integer
        new_text:
          type: string
        outcome:
          $ref: '#/components/schemas/LineOutcome'
        now:
          type: string
          nullable: true
          description: If it was left or kept, its present text.
      required:
      - annotation
      - crop
      - fields
      - id
      - illegible
      - image
      - line
      - marks
      - new_text
      - now
      - outcome
      - path
      - photo
      - sign
      - text
    ReplacedLinePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReplacedLine'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    Replacement:
      type: object
      properties:
        id:
          type: integer
        kind:
          $ref: '#/components/schemas/NewTaskKind'
        text:
          type: string
        set_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
            nullable: true
          description: Null clears a field.
        mode:
          $ref: '#/components/schemas/ModeEnum'
        replacement:
          type: string
        created_by:
          type: string
        created_at:
          type: string
          format: date-time
        job:
          allOf:
          - $ref: '#/components/schemas/Job'
          nullable: true
          description: Null while it is a preview.
        undo_job:
          allOf:
          - $ref: '#/components/schemas/Job'
          nullable: true
        outcomes:
          type: object
          additionalProperties:
            type: integer
          readOnly: true
          description: The number of its lines with each outcome.
      required:
      - created_at
      - created_by
      - id
      - job
      - kind
      - mode
      - outcomes
      - replacement
      - set_fields
      - text
      - undo_job
    ReplacementPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Replacement'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    ResetLink:
      type: object
      properties:
        link:
          type: string
          description: It works once, for a day.
      required:
      - link
    RestoreRequest:
      type: object
      properties:
        expected:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: The current annotation. If it is another, nothing is saved.
    RetirementRequest:
      type: object
      properties:
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
        kind:
          $ref: '#/components/schemas/TaskKind'
      required:
      - images
      - kind
    ReviewClaim:
      type: object
      properties:
        item:
          allOf:
          - $ref: '#/components/schemas/ReviewItem'
          nullable: true
        held_by_others:
          type: integer
      required:
      - held_by_others
      - item
    ReviewItem:
      type: object
      properties:
        id:
          type: integer
        chunk:
          type: integer
          nullable: true
          description: Null outside the sample.
        kind:
          $ref: '#/components/schemas/TaskKind'
        round:
          type: integer
        done:
          type: integer
          description: Images of this check that have a verdict; 0 outside the sample.
        total:
          type: integer
          description: Images of this check; outside the sample, those that wait.
        photo:
          $ref: '#/components/schemas/Photo'
        labels:
          $ref: '#/components/schemas/Labels'
        line:
          type: integer
          nullable: true
          description: The one line that is suspicious.
        proposals:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
          description: The faults that the model or the second person sees.
        earlier_labels:
          allOf:
          - $ref: '#/components/schemas/Labels'
          nullable: true
          description: In rework, the label that was sent back.
        earlier_faults:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
          description: Those that were found in `earlier_labels`.
        sent_back:
          allOf:
          - $ref: '#/components/schemas/SentBack'
          nullable: true
          description: If somebody sent it to review or to rework.
      required:
      - chunk
      - done
      - earlier_faults
      - earlier_labels
      - id
      - kind
      - labels
      - line
      - photo
      - proposals
      - round
      - sent_back
      - total
    ReviewPlanEnum:
      enum:
      - images
      - chunks
      type: string
    ReviewQueueName:
      enum:
      - sample
      - conflict
      - suspicious
      - requested
      type: string
    ReviewQueueRequest:
      type: object
      properties:
        queue:
          allOf:
          - $ref: '#/components/schemas/ReviewQueueName'
          default: sample
    Reviews:
      type: object
      properties:
        queue:
          $ref: '#/components/schemas/ReviewQueueName'
        items:
          type: integer
      required:
      - items
      - queue
    RevisionRequest:
      type: object
      description: '`lines` if full, `keywords` if weak: the whole label.'
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineRequest'
          maxItems: 5000
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/KeywordRequest'
          maxItems: 5000
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxRequest'
          maxItems: 5000
        photo_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: Of a full label.
        suggestion:
          type: string
          nullable: true
          minLength: 1
          description: The suggestion that the work began from.
          maxLength: 24
        activity:
          type: array
          items:
            type: number
            format: double
            maximum: 31536000
            minimum: 0
          description: When the person gave input, in seconds before this request.
            Gaps of up to 60 s count.
          maxItems: 20000
        overwrite:
          type: boolean
          default: false
          description: Save even over somebody's newer changes to the same lines.
    ReworkByEnum:
      enum:
      - author
      - anyone
      type: string
    RoleEnum:
      enum:
      - annotator
      - reviewer
      - admin
      type: string
    RoleRequest:
      type: object
      properties:
        role:
          $ref: '#/components/schemas/RoleEnum'
      required:
      - role
    Round:
      type: object
      properties:
        round:
          type: integer
        state:
          $ref: '#/components/schemas/CheckState'
        sample_percent:
          type: integer
        units:
          type: integer
        wrong:
          type: integer
        accuracy_low:
          type: number
          format: double
          description: The 95% interval of the share that is right in the chunk.
        accuracy_high:
          type: number
          format: double
        seconds:
          type: number
          format: double
          nullable: true
          description: Labelling and review. Null for reviewers.
        cost:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
          nullable: true
      required:
      - accuracy_high
      - accuracy_low
      - cost
      - round
      - sample_percent
      - seconds
      - state
      - units
      - wrong
    RowsEnum:
      enum:
      - icdar2013
      - icdar2015
      - mlt
      - rctw
      - polygon
      - scored
      type: string
    Ruling:
      type: object
      properties:
        spot_check:
          allOf:
          - $ref: '#/components/schemas/Check'
          nullable: true
          description: As it now stands; null outside the sample.
      required:
      - spot_check
    Saved:
      type: object
      properties:
        annotation:
          type: integer
          description: The current one, which is new unless nothing changed.
      required:
      - annotation
    Savings:
      type: object
      properties:
        with_prefill:
          $ref: '#/components/schemas/TrialGroup'
        without:
          $ref: '#/components/schemas/TrialGroup'
        least_tasks:
          type: integer
          description: What each group needs before there are figures.
        seconds_saved:
          allOf:
          - $ref: '#/components/schemas/Interval'
          nullable: true
          description: Per line, with its 95% interval.
        let_through:
          allOf:
          - $ref: '#/components/schemas/Interval'
          nullable: true
          description: The share of the model's lines that people keep only because
            it shows them.
      required:
      - least_tasks
      - let_through
      - seconds_saved
      - with_prefill
      - without
    Score:
      type: object
      properties:
        units:
          type: integer
        wrong:
          type: integer
      required:
      - units
      - wrong
    Scores:
      type: object
      properties:
        detection_precision:
          type: number
          format: double
        detection_recall:
          type: number
          format: double
        detection_f:
          type: number
          format: double
        end_to_end_precision:
          type: number
          format: double
        end_to_end_recall:
          type: number
          format: double
        end_to_end_f:
          type: number
          format: double
        aed:
          type: number
          format: double
        one_minus_ned:
          type: number
          format: double
        images:
          type: integer
          description: The fully labelled ones, which the scores above are of.
        keywords_read:
          type: number
          format: double
        weak_images:
          type: integer
          description: The weakly labelled ones, for `keywords_read`.
      required:
      - aed
      - detection_f
      - detection_precision
      - detection_recall
      - end_to_end_f
      - end_to_end_precision
      - end_to_end_recall
      - images
      - keywords_read
      - one_minus_ned
      - weak_images
    Selection:
      type: object
      description: 'The tasks to create of each kind: a count, or hours (without rework
        and review) and a maximum.'
      properties:
        full_count:
          type: integer
          maximum: 1000000000
          minimum: 0
        weak_count:
          type: integer
          maximum: 1000000000
          minimum: 0
        confirm_count:
          type: integer
          maximum: 1000000000
          minimum: 0
        full_hours:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        weak_hours:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        confirm_hours:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        full_most:
          type: integer
          maximum: 1000000000
          minimum: 0
        weak_most:
          type: integer
          maximum: 1000000000
          minimum: 0
        confirm_most:
          type: integer
          maximum: 1000000000
          minimum: 0
        seed:
          type: integer
          maximum: 2147483648
          minimum: 0
          format: int64
    SelectionRequest:
      type: object
      description: 'The tasks to create of each kind: a count, or hours (without rework
        and review) and a maximum.'
      properties:
        full_count:
          type: integer
          maximum: 1000000000
          minimum: 0
        weak_count:
          type: integer
          maximum: 1000000000
          minimum: 0
        confirm_count:
          type: integer
          maximum: 1000000000
          minimum: 0
        full_hours:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        weak_hours:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        confirm_hours:
          type: number
          format: double
          maximum: 1000000
          minimum: 0
        full_most:
          type: integer
          maximum: 1000000000
          minimum: 0
        weak_most:
          type: integer
          maximum: 1000000000
          minimum: 0
        confirm_most:
          type: integer
          maximum: 1000000000
          minimum: 0
        seed:
          type: integer
          maximum: 2147483648
          minimum: 0
          format: int64
    SendBackRequest:
      type: object
      properties:
        to:
          $ref: '#/components/schemas/ToEnum'
        remark:
          type: string
          default: ''
          maxLength: 500
        kind:
          allOf:
          - $ref: '#/components/schemas/NewTaskKind'
          description: By default, full and weak labels.
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
        person:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: All the accepted work of this annotator.
      required:
      - to
    SentBack:
      type: object
      properties:
        by:
          type: string
        remark:
          type: string
      required:
      - by
      - remark
    Session:
      type: object
      properties:
        user:
          allOf:
          - $ref: '#/components/schemas/User'
          nullable: true
        demo:
          type: boolean
        sends_mail:
          type: boolean
          description: Whether a forgotten password can be reset by mail.
        needs_setup:
          type: boolean
          description: Nobody has used the first admin's link yet.
      required:
      - demo
      - needs_setup
      - sends_mail
      - user
    ShapeMatch:
      type: object
      properties:
        image:
          type: integer
        name:
          type: string
        photo:
          $ref: '#/components/schemas/Photo'
        points:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
        line:
          type: string
          description: The text of the line that it stands in.
        distance:
          type: number
          format: double
      required:
      - distance
      - image
      - line
      - name
      - photo
      - points
    ShapeSearchRequest:
      type: object
      properties:
        box:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 2
            maxItems: 2
          minItems: 3
          maxItems: 200
          description: Around one character, clockwise from its top left.
        strokes:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            minItems: 1
            maxItems: 200
          description: A sketch, on any scale.
          maxItems: 100
          minItems: 1
        character:
          type: string
          minLength: 1
          description: Its shape in a plain font.
          maxLength: 1
        image:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: The one that `box` is in.
    SideBySide:
      type: object
      properties:
        scores:
          $ref: '#/components/schemas/Scores'
        rival_scores:
          $ref: '#/components/schemas/Scores'
        comparison:
          $ref: '#/components/schemas/Comparison'
        verdict:
          $ref: '#/components/schemas/ModelVerdict'
        unread:
          type: integer
          description: Photos that are not counted yet. Ask again until it is 0.
      required:
      - comparison
      - rival_scores
      - scores
      - unread
      - verdict
    SignUpRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 60
        password:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - password
      - username
    SkipRequest:
      type: object
      properties:
        activity:
          type: array
          items:
            type: number
            format: double
            maximum: 31536000
            minimum: 0
          description: When the person gave input, in seconds before this request.
            Gaps of up to 60 s count.
          maxItems: 20000
        reason:
          type: string
          default: ''
          maxLength: 200
    SkippedTask:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        username:
          type: string
        kind:
          $ref: '#/components/schemas/TaskKind'
        purpose:
          $ref: '#/components/schemas/PurposeEnum'
        image:
          type: integer
        photo:
          $ref: '#/components/schemas/Photo'
        reason:
          type: string
      required:
      - at
      - id
      - image
      - kind
      - photo
      - purpose
      - reason
      - username
    SkippedTaskPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SkippedTask'
        next:
          type: integer
          nullable: true
      required:
      - next
      - results
    SplitEnum:
      enum:
      - train
      - val
      - test
      type: string
    Splits:
      type: object
      properties:
        train:
          type: integer
        val:
          type: integer
        test:
          type: integer
      required:
      - test
      - train
      - val
    Stage:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        to_label:
          type: integer
        rework:
          type: integer
        in_review:
          type: integer
        accepted:
          type: integer
      required:
      - accepted
      - in_review
      - kind
      - rework
      - to_label
    Stakes:
      type: object
      properties:
        photos:
          type: integer
        labels:
          type: integer
          description: Accepted ones.
        releases:
          type: integer
        models:
          type: integer
        unpaid:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
          description: Earned since the last pay period was closed.
        unpaid_seconds:
          type: number
          format: double
          description: Worked since then, with or without a rate.
        awaiting_review:
          type: integer
          description: People's labels that are not accepted yet.
        has_unpaid_work:
          type: boolean
      required:
      - awaiting_review
      - has_unpaid_work
      - labels
      - models
      - photos
      - releases
      - unpaid
      - unpaid_seconds
    Statistics:
      type: object
      properties:
        rows:
          type: array
          items:
            $ref: '#/components/schemas/StatisticsRow'
        images:
          type: integer
          description: One with both kinds of label is in two rows, and once here.
        distinct:
          type: integer
        rare:
          type: integer
          description: Characters that occur fewer than five times.
        frequencies:
          type: array
          items:
            $ref: '#/components/schemas/Frequency'
          description: All, the most frequent first, with case and width folded.
      required:
      - distinct
      - frequencies
      - images
      - rare
      - rows
    StatisticsRow:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        split:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/SplitEnum'
          - $ref: '#/components/schemas/NullEnum'
        images:
          type: integer
        horizontal:
          type: integer
        vertical:
          type: integer
        curved:
          type: integer
        illegible:
          type: integer
        characters:
          type: integer
          description: Letters and digits.
        chinese:
          type: integer
      required:
      - characters
      - chinese
      - curved
      - horizontal
      - illegible
      - images
      - kind
      - split
      - vertical
    StatusEnum:
      enum:
      - suggested
      - matched
      - confirmed
      - edited
      type: string
    SubmissionRequest:
      type: object
      description: '`lines` if full, `keywords` if weak, `boxes` if confirm. An empty
        list says that there is no text.'
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineRequest'
          maxItems: 5000
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/KeywordRequest'
          maxItems: 5000
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxRequest'
          maxItems: 5000
        photo_fields:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: boolean
            - type: array
              items:
                type: string
          description: Of a full label.
        suggestion:
          type: string
          nullable: true
          minLength: 1
          description: The suggestion that the work began from.
          maxLength: 24
        writer:
          type: string
          minLength: 1
          description: An id that the editor makes up.
          maxLength: 40
        base_revision:
          type: integer
          minimum: 0
          description: Of the draft that the editor opened with, or 0. Without it,
            any draft is overwritten.
        activity:
          type: array
          items:
            type: number
            format: double
            maximum: 31536000
            minimum: 0
          description: When the person gave input, in seconds before this request.
            Gaps of up to 60 s count.
          maxItems: 20000
        claim:
          type: integer
          maximum: 20
          minimum: 1
          description: Also claim tasks of this kind, as a claim with this `count`
            would.
    Suggestion:
      type: object
      properties:
        model_version:
          type: integer
          nullable: true
          description: 0 is pretrained; null is imported.
        former_model:
          type: string
          description: The pretrained model that made it, if the site has left that.
        matches:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          description: Boxes found for the weak label's keywords.
        readings:
          type: array
          items:
            $ref: '#/components/schemas/Line'
      required:
      - former_model
      - matches
      - model_version
      - readings
    TaggingRequest:
      type: object
      properties:
        images:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100000
        name:
          type: string
          minLength: 1
          maxLength: 50
        remove:
          type: boolean
          default: false
      required:
      - images
      - name
    TaskChoice:
      type: object
      description: Why a task was chosen. Both are blank for one that an admin made
        and no model has ordered.
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        route:
          oneOf:
          - $ref: '#/components/schemas/TaskRoute'
          - $ref: '#/components/schemas/BlankEnum'
        reason:
          oneOf:
          - $ref: '#/components/schemas/TaskReason'
          - $ref: '#/components/schemas/BlankEnum'
      required:
      - kind
      - reason
      - route
    TaskKind:
      enum:
      - full
      - weak
      - confirm
      type: string
    TaskQueue:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        tasks:
          type: integer
        rework:
          type: integer
          description: Of those, your own returned work.
      required:
      - kind
      - rework
      - tasks
    TaskReason:
      enum:
      - uncertain
      - chance
      type: string
    TaskRoute:
      enum:
      - unread
      - doubtful
      - drawn
      type: string
    TaskState:
      enum:
      - blurring
      - open
      - leased
      - submitted
      - accepted
      - cancelled
      type: string
    TemplateEnum:
      enum:
      - shop_signs
      type: string
    ToEnum:
      enum:
      - review
      - rework
      type: string
    Token:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 100
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - created_at
      - id
      - name
    TokenRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - name
    TrainingRequest:
      type: object
      properties:
        minutes:
          type: number
          format: double
          maximum: 10080
          minimum: 0.1
          default: 10.0
        network:
          allOf:
          - $ref: '#/components/schemas/NetworkEnum'
          default: ppocr
        unreviewed:
          type: boolean
          default: false
          description: Also learn from labels that await review.
        fresh:
          type: boolean
          default: false
          description: Go on from no earlier version.
        steps:
          type: integer
          maximum: 100000000
          minimum: 2
          description: Make so many steps, however many minutes they take.
        seed:
          type: integer
          maximum: 2147483648
          minimum: 0
          format: int64
        preset:
          allOf:
          - $ref: '#/components/schemas/PresetEnum'
          description: By default that of the model to go on from; else paper with
            a GPU, and small without.
        pretraining:
          type: number
          format: double
          maximum: 0.95
          minimum: 0
          description: 'The share for generated signs: by default 0.6 of a first run,
            and none of a later one.'
        words:
          type: string
          format: binary
          description: A text file for generated signs to draw on.
    TrialGroup:
      type: object
      properties:
        tasks:
          type: integer
        seconds_per_line:
          type: number
          format: double
          nullable: true
        agreement:
          type: number
          format: double
          nullable: true
          description: The share of the model's lines that the first label also has.
      required:
      - agreement
      - seconds_per_line
      - tasks
    Typing:
      type: object
      properties:
        typed:
          type: string
        matches:
          type: array
          items:
            $ref: '#/components/schemas/ShapeMatch'
      required:
      - matches
      - typed
    UnitCost:
      type: object
      description: 'The cost of one kind of label: all its work, rework and review,
        over its accepted images and lines.'
      properties:
        kind:
          $ref: '#/components/schemas/TaskKind'
        images:
          type: integer
        lines:
          type: integer
        seconds_per_image:
          type: number
          format: double
          nullable: true
        seconds_per_line:
          type: number
          format: double
          nullable: true
        cost_per_image:
          type: number
          format: double
          nullable: true
        cost_per_line:
          type: number
          format: double
          nullable: true
        paper_seconds:
          type: number
          format: double
          nullable: true
          description: Per image, in the C-SVT campaign.
      required:
      - cost_per_image
      - cost_per_line
      - images
      - kind
      - lines
      - paper_seconds
      - seconds_per_image
      - seconds_per_line
    UnitEnum:
      enum:
      - lines
      - phrases
      - words
      type: string
    UntickedRequest:
      type: object
      properties:
        unticked:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: The ids of lines to leave.
          maxItems: 100000
    Upload:
      type: object
      properties:
        id:
          type: integer
      required:
      - id
    User:
      type: object
      properties:
        id:
          type: integer
        username:
          type: string
        site_admin:
          type: boolean
        email:
          type: string
        date_joined:
          type: string
          format: date-time
      required:
      - date_joined
      - email
      - id
      - site_admin
      - username
    ValReading:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Outcome'
        keywords:
          type: array
          items:
            $ref: '#/components/schemas/KeywordOutcome'
          description: Of a held-out weak label.
      required:
      - keywords
      - lines
    ValueCount:
      type: object
      properties:
        value:
          type: string
          description: A choice's id, true, false, or for a text field, filled.
        count:
          type: integer
      required:
      - count
      - value
    VerdictRequest:
      type: object
      properties:
        activity:
          type: array
          items:
            type: number
            format: double
            maximum: 31536000
            minimum: 0
          description: When the person gave input, in seconds before this request.
            Gaps of up to 60 s count.
          maxItems: 20000
        faults:
          type: array
          items:
            $ref: '#/components/schemas/FaultRequest'
          description: Empty if all is right.
          maxItems: 5000
      required:
      - faults
    Waiting:
      type: object
      properties:
        queues:
          type: array
          items:
            $ref: '#/components/schemas/TaskQueue'
        reviews:
          type: array
          items:
            $ref: '#/components/schemas/Reviews'
          description: Empty for annotators.
        paused:
          type: boolean
        paused_for:
          description: Why the caller gets no work.
          oneOf:
          - $ref: '#/components/schemas/PausedForEnum'
          - $ref: '#/components/schemas/BlankEnum'
        may_contribute:
          type: boolean
        out_of_budget:
          type: boolean
      required:
      - may_contribute
      - out_of_budget
      - paused
      - paused_for
      - queues
      - reviews
    WhatEnum:
      enum:
      - added
      - cover_added
      - cover_removed
      - suggested
      - skipped
      - labelled
      - revised
      - found_right
      - found_wrong
      - disputed
      - accepted
      - sent_to_review
      - sent_to_rework
      type: string
    WorkActivity:
      enum:
      - full
      - weak
      - confirm
      - rework
      - review
      type: string
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: streetscribe
    token:
      type: http
      scheme: bearer
