import { MapEditor } from "../../overlay";
import { close, useDesk } from "../desk";
import { Modal } from "../forms/notice";
import { RouteField } from "./group";

export function MapDialog() {
  const { view, api, send } = useDesk();
  return (
    <Modal title="Map" size="vast" onClose={close}>
      <div class="map-frame">
        <MapEditor
          map={view.map}
          imageUrl={api.imageUrl}
          units={view.units}
          upload={api.upload}
          onChange={(map) => send({ type: "adjust", map: map ?? "none" })}
        />
      </div>
      {(view.map?.routes?.length ?? 0) > 1 && (
        <div class="fields">
          {view.lanes.map((id) => (
            <RouteField key={id} id={id} />
          ))}
        </div>
      )}
    </Modal>
  );
}
